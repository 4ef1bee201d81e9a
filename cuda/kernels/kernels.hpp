#pragma once

// The kernels, as the host sees them. The .cu files hold nothing else.

#include <cuda_runtime_api.h>

#include "render/frame/passes/passes.hpp"
#include "render/frame/reduction.hpp"
#include "render/frame/slice.hpp"

namespace fathom {

// What the threads of one slice share. The busiest counters have cache lines of their own.
struct SliceCounters {
    struct alignas(32) Tally {
        unsigned long long iterations, steps, lane_steps, promoted;
    };
    static constexpr int tally_count = 32;  // warps spread their additions over this many

    alignas(128) unsigned long long deadline;  // by the device's clock, in nanoseconds
    int first_undone;
    alignas(128) unsigned next_item;
    alignas(128) int paused;
    int parked;
    Tally tallies[tally_count];
};

// How a kernel treats a warp whose lanes have mostly finished.
struct Eviction {
    int lanes = 0;  // when no more than these are left, they are paused, to be packed into full warps later
};

// Resets the counters and sets the deadline.
void launch_begin_slice(const Slice& slice, SliceCounters* counters, cudaStream_t stream);

// For cudaLaunchKernel and the occupancy calculator. It takes (S, Slice, Eviction, SliceCounters*).
template <Sampler S>
[[nodiscard]] const void* iterate_kernel();

// It takes (the pass, Extent).
[[nodiscard]] const void* pass_kernel(const AnyPass& pass);

// Scratch space and result of a reduction.
struct Reduction {
    static constexpr int most_blocks = 1024;

    Totals totals;
    unsigned histogram[Statistics::bins];
    Totals of_block[most_blocks];
};

void launch_reduce(FieldView field, std::int64_t limit, int stride, int blocks, Reduction* reduction,
                   cudaStream_t stream);

}  // namespace fathom
