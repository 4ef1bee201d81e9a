#pragma once

#include <cstdint>
#include <vector>

#include "render/base/extent.hpp"

namespace fathom {

// A small picture in host memory.
struct Bitmap {
    Extent size;
    std::vector<std::uint8_t> rgba;  // sRGB-encoded, four bytes a pixel, rows from the top
};

}  // namespace fathom
