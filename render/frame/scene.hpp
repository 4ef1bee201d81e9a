#pragma once

#include <optional>

#include "render/colour/colouring.hpp"
#include "render/fractal/formula.hpp"
#include "render/fractal/view.hpp"

namespace fathom {

// Everything that decides a picture, apart from its size: what a file stores, undo remembers and a panel
// edits.
struct Scene {
    View view;
    Formula formula;
    std::optional<std::int64_t> iterations;  // the limit; without one it rises until the boundary has settled
    Colouring colouring;

    bool operator==(const Scene&) const = default;
};

}  // namespace fathom
