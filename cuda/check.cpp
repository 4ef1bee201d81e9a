#include "cuda/check.hpp"

#include <atomic>
#include <cstdio>
#include <string_view>

#include <fmt/core.h>

#include "render/base/errors.hpp"

namespace fathom {
namespace {

const char* file_of(std::source_location place) {
    const std::string_view path = place.file_name();
    return place.file_name() + (path.rfind('/') + 1);
}

}  // namespace

void check(cudaError_t status, std::source_location place) {
    if (status == cudaSuccess)
        return;
    (void)cudaGetLastError();  // or the next launch would report it again
    const auto message =
        fmt::format("CUDA: {} ({}:{})", cudaGetErrorString(status), file_of(place), place.line());
    if (status == cudaErrorMemoryAllocation)
        throw OutOfMemory{message};
    throw DeviceError{message};
}

void log_failure(cudaError_t status, std::source_location place) noexcept {
    static std::atomic_flag logged;
    if (status != cudaSuccess && status != cudaErrorCudartUnloading && !logged.test_and_set())
        (void)std::fprintf(stderr, "CUDA: %s (%s:%u)\n", cudaGetErrorString(status), file_of(place),
                           place.line());
}

}  // namespace fathom
