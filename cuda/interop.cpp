#include "cuda/interop.hpp"

#ifdef FATHOM_HAS_CUDA
#include <glad/gl.h>  // before CUDA's header, which would bring in the system's

#include <cuda_gl_interop.h>

#include "cuda/interop_sink.hpp"
#endif

namespace fathom {

#ifdef FATHOM_HAS_CUDA

std::optional<int> display_gpu() {
    unsigned count = 0;
    int index = 0;
    if (cudaGLGetDevices(&count, &index, 1, cudaGLDeviceListAll) == cudaSuccess && count > 0)
        return index;
    (void)cudaGetLastError();  // or the next launch would be blamed for it
    return std::nullopt;
}

std::unique_ptr<gl::TextureSink> open_sink(Backend& backend) {
    if (auto* gpu = dynamic_cast<CudaBackend*>(&backend))
        return std::make_unique<CudaSink>(*gpu);
    return std::make_unique<gl::HostSink>();
}

#else

std::optional<int> display_gpu() {
    return std::nullopt;
}

std::unique_ptr<gl::TextureSink> open_sink(Backend& /*backend*/) {
    return std::make_unique<gl::HostSink>();
}

#endif

}  // namespace fathom
