#pragma once

#include "render/fractal/formula.hpp"
#include "render/fractal/lens.hpp"

namespace fathom::general {

// How many bits of mantissa direct iteration needs to be right in that view.
[[nodiscard]] double direct_bits_needed(const Formula& formula, const Lens& lens);

}  // namespace fathom::general
