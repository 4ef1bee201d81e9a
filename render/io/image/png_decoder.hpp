#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "render/base/extent.hpp"

namespace fathom {

struct DecodedPng {
    Extent size;
    std::vector<std::uint8_t> rgba;  // sRGB-encoded, four bytes a pixel, rows from the top
};

// Throws InputError if the file is damaged, or wider or taller than `max_side`.
[[nodiscard]] DecodedPng decode_png(std::string_view file, int max_side);

}  // namespace fathom
