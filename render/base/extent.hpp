#pragma once

#include <cstdint>

namespace fathom {

// The size of an image or a part of one, in pixels.
struct Extent {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] constexpr bool contains(int x, int y) const {
        return x >= 0 && y >= 0 && x < width && y < height;
    }
    [[nodiscard]] constexpr std::int64_t index(int x, int y) const {
        // Without signs to extend, a GPU does this in one instruction.
        return static_cast<std::int64_t>(std::uint64_t{static_cast<unsigned>(y)} *
                                             static_cast<unsigned>(width) +
                                         static_cast<unsigned>(x));
    }
    bool operator==(const Extent&) const = default;
};

// A rectangle of an image's pixels. Rows count from the top.
struct Region {
    int left = 0;
    int top = 0;
    Extent extent;

    bool operator==(const Region&) const = default;
};

// A place in an image, in pixels from its top-left corner: the first pixel's centre is (0.5, 0.5).
struct PixelPoint {
    double x = 0;
    double y = 0;

    bool operator==(const PixelPoint&) const = default;
};

}  // namespace fathom
