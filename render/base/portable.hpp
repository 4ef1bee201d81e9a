#pragma once

// Marks an inline function that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__ __forceinline__
#else
#define HOST_DEVICE [[gnu::always_inline]] inline
#endif

// Asks for the following fixed-length loop to be unrolled completely.
#ifdef __CUDA_ARCH__
#define FATHOM_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define FATHOM_UNROLL
#else
#define FATHOM_UNROLL _Pragma("GCC unroll 32")
#endif
