#include "cuda/kernels/peak.hpp"

namespace fathom {
namespace {

// The factor is an argument so that the compiler cannot work the result out.
template <class Real>
__global__ void multiply_adds(int rounds, Real factor, Real* sink) {
    // A result takes several cycles to arrive. Independent chains give the pipeline work meanwhile.
    constexpr int chains = 8;
    const auto term = static_cast<Real>(threadIdx.x);
    Real values[chains];
    for (int chain = 0; chain < chains; ++chain)
        values[chain] = static_cast<Real>(chain);

#pragma unroll 1
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int operation = 0; operation < peak_operations_per_round; ++operation)
            values[operation % chains] = fma(values[operation % chains], factor, term);
    }

    // No sum is negative, but the compiler cannot know that, and so keeps the work.
    Real sum = 0;
    for (const Real value : values)
        sum += value;
    if (sum < 0)
        *sink = sum;
}

}  // namespace

template <class Real>
void launch_multiply_adds(int rounds, Real* sink, int blocks, cudaStream_t stream) {
    multiply_adds<<<blocks, peak_block_size, 0, stream>>>(rounds, Real{0.5}, sink);
}

template void launch_multiply_adds(int, float*, int, cudaStream_t);
template void launch_multiply_adds(int, double*, int, cudaStream_t);

}  // namespace fathom
