#pragma once

// Move-only owners of the CUDA runtime's objects.

#include <memory>

#include "cuda/check.hpp"

namespace fathom {

template <auto destroy>
struct DestroyWith {
    template <class T>
    void operator()(T* handle) const noexcept {
        log_failure(destroy(handle));
    }
};

using Stream = std::unique_ptr<CUstream_st, DestroyWith<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, DestroyWith<cudaEventDestroy>>;

// Host memory that the device can copy to and from without a stop on the way.
template <class T>
using Pinned = std::unique_ptr<T, DestroyWith<cudaFreeHost>>;

[[nodiscard]] inline Stream make_stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return Stream{stream};
}

[[nodiscard]] inline Event make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event));
    return Event{event};
}

// Room for `count` values, which are not initialised.
template <class T>
[[nodiscard]] Pinned<T> make_pinned(std::size_t count = 1) {
    void* memory = nullptr;
    check(cudaMallocHost(&memory, count * sizeof(T)));
    return Pinned<T>{static_cast<T*>(memory)};
}

}  // namespace fathom
