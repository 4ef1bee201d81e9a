#pragma once

#include <optional>

#include "cuda/cuda_backend.hpp"
#include "render/gl/pixel_buffer.hpp"
#include "render/gl/texture_sink.hpp"

namespace fathom {

// Lends an OpenGL pixel buffer to CUDA, so that no pixel passes through the host. Once the driver has refused
// that, as it does under WSL2 or when another GPU draws the window, pixels are copied through pinned memory.
class CudaSink final : public gl::TextureSink {
public:
    explicit CudaSink(CudaBackend& backend);

    void resize(Extent size) override;
    [[nodiscard]] void* map() override;
    void unmap() override;
    void upload(gl::Texture& texture) override;
    [[nodiscard]] gl::Route route() const override;

private:
    using Registration = std::unique_ptr<cudaGraphicsResource, DestroyWith<cudaGraphicsUnregisterResource>>;

    void register_buffer(std::size_t bytes);
    void allocate_copy(std::size_t bytes);

    CudaBackend& backend_;
    Extent size_;
    bool filled_ = false;
    std::size_t capacity_ = 0;  // bytes
    std::string refusal_;       // why interop is not in use; empty while it is

    std::optional<gl::PixelBuffer> buffer_;
    Registration registration_;  // must end before the buffer does

    Buffer device_pixels_;
    Pinned<std::byte> host_pixels_;
};

}  // namespace fathom
