#pragma once

#include "render/math/scalar.hpp"

namespace fathom {

constexpr int warp_size = 32;

// This thread's warp. The last one of a block is short if the block size is no multiple of 32.
struct Warp {
    // Lanes that do not exist are not waited for, and a constant mask spares the checks that a variable one
    // needs.
    static constexpr unsigned everyone = ~0U;

    int lane = static_cast<int>(threadIdx.x % warp_size);
    int lanes = min(static_cast<int>(blockDim.x - threadIdx.x) + lane, warp_size);

    __device__ static bool any(bool vote) { return __any_sync(everyone, static_cast<int>(vote)) != 0; }

    template <class T>
    __device__ static T broadcast(T value) {
        return __shfl_sync(everyone, value, 0);
    }

    // The result is in the first lane.
    template <class T, class Combine>
    __device__ T reduce(T value, Combine combine) const {
        for (int distance = warp_size / 2; distance > 0; distance /= 2) {
            const T other = __shfl_down_sync(everyone, value, distance);
            value = lane + distance < lanes ? combine(value, other) : value;
        }
        return value;
    }

    __device__ unsigned long long sum(unsigned long long value) const {
        return reduce(value, [](auto a, auto b) { return a + b; });
    }

    __device__ int highest(int value) const {
#if __CUDA_ARCH__ >= 800
        return __reduce_max_sync(everyone, value);
#else
        return broadcast(reduce(value, [](int a, int b) { return max(a, b); }));
#endif
    }
};

}  // namespace fathom
