#pragma once

// Getting pixels from a back end into OpenGL. This header is the same in builds without CUDA. Everything here
// needs OpenGL's context to be current.

#include <memory>
#include <optional>

#include "render/gl/texture_sink.hpp"

namespace fathom {

// The index of the GPU that draws the window, if it is one of CUDA's.
[[nodiscard]] std::optional<int> display_gpu();

// The best way from that back end, which must outlive the sink. Setting FATHOM_NO_INTEROP rules interop out.
[[nodiscard]] std::unique_ptr<gl::TextureSink> open_sink(Backend& backend);

}  // namespace fathom
