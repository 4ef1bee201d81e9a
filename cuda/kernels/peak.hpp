#pragma once

#include <cuda_runtime_api.h>

namespace fathom {

inline constexpr int peak_block_size = 256;
inline constexpr int peak_operations_per_round = 512;

// Has every thread do `rounds` rounds of fused multiply-adds and nothing else. `sink` has room for one Real.
template <class Real>
void launch_multiply_adds(int rounds, Real* sink, int blocks, cudaStream_t stream);

}  // namespace fathom
