#pragma once

#include <cstddef>

#include "render/gl/object.hpp"

namespace fathom::gl {

// A pixel buffer object: memory on the graphics card that CUDA can fill and a texture can be loaded from.
class PixelBuffer {
public:
    // Throws OutOfMemory.
    explicit PixelBuffer(std::size_t bytes);

    [[nodiscard]] unsigned name() const { return object_.name(); }

private:
    Object object_;
};

}  // namespace fathom::gl
