#pragma once

#include <string_view>

#include "render/io/formats/import.hpp"

namespace fathom::io {

struct Format {
    std::string_view name;
    void (*read)(std::string_view text, Import& import);
};

// The format of a decoded text, or null.
[[nodiscard]] const Format* recognise(std::string_view text);

}  // namespace fathom::io
