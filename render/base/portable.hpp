#pragma once

// Marks an inline function that is compiled for both the CPU and the GPU.
#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__ __forceinline__
#else
#define HOST_DEVICE [[gnu::always_inline]] inline
#endif

// Ask for the following loop to be unrolled completely, or not at all.
#ifdef __CUDA_ARCH__
#define FATHOM_UNROLL _Pragma("unroll")
#define FATHOM_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define FATHOM_UNROLL
#define FATHOM_NO_UNROLL
#else
#define FATHOM_UNROLL _Pragma("GCC unroll 32")
#define FATHOM_NO_UNROLL
#endif
