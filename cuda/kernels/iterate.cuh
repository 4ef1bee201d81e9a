#pragma once

// The one kernel that iterates samples, as a template over the sampler.

#include "cuda/kernels/kernels.hpp"

namespace fathom {

constexpr int warp_size = 32;

__device__ inline unsigned long long device_nanoseconds() {
    unsigned long long time = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

// This thread's warp. The last one of a block is short if the block size is no multiple of 32.
struct Warp {
    int lane = static_cast<int>(threadIdx.x % warp_size);
    int lanes = min(static_cast<int>(blockDim.x - threadIdx.x) + lane, warp_size);
    unsigned mask = ~0U >> static_cast<unsigned>(warp_size - lanes);

    template <class T>
    __device__ T broadcast(T value) const {
        return __shfl_sync(mask, value, 0);
    }

    // The result is in the first lane.
    template <class T, class Combine>
    __device__ T reduce(T value, Combine combine) const {
        for (int distance = warp_size / 2; distance > 0; distance /= 2) {
            const T other = __shfl_down_sync(mask, value, distance);
            value = lane + distance < lanes ? combine(value, other) : value;
        }
        return value;
    }

    __device__ unsigned long long sum(unsigned long long value) const {
        return reduce(value, [](auto a, auto b) { return a + b; });
    }

    __device__ int highest(int value) const {
#if __CUDA_ARCH__ >= 800
        return __reduce_max_sync(mask, value);
#else
        return broadcast(reduce(value, [](int a, int b) { return max(a, b); }));
#endif
    }
};

// Pauses a sample when time is up, or when it holds up a warp that is nearly idle.
struct WarpPace {
    static constexpr int steps_between_looks = 128;

    unsigned long long deadline = 0;
    Eviction eviction;
    int steps = 0;
    int next_look = steps_between_looks;

    __device__ bool proceed(int more) {
        steps += more;
        if (steps < next_look)
            return true;
        next_look = steps + steps_between_looks;
        return device_nanoseconds() < deadline && __popc(__activemask()) > eviction.lanes;
    }
};

struct DeviceQueues {
    SliceCounters* counters;

    // The compiler turns a warp's additions into one, so that its samples stay next to each other.
    __device__ int claim_paused() const { return atomicAdd(&counters->paused, 1); }
    __device__ int claim_parked() const { return atomicAdd(&counters->parked, 1); }
};

// Hands a warp the first of its next items, one for each lane. This is all that the mappings differ in.
class ItemSource {
public:
    __device__ ItemSource(ThreadMapping mapping, const Warp& warp, SliceCounters* counters)
        : mapping_{mapping}, counters_{counters},
          item_{blockIdx.x * blockDim.x + threadIdx.x - static_cast<unsigned>(warp.lane)} {}

    __device__ unsigned item() const { return item_; }

    // `cheap` says that the last items took only a few steps.
    __device__ void advance(const Warp& warp, bool cheap) {
        const unsigned threads = gridDim.x * blockDim.x;
        if (mapping_ != ThreadMapping::persistent) {
            item_ += threads;  // past the end, if there is a thread for each pixel
        } else if (claimed_ > 0) {
            --claimed_;
            item_ += warp.lanes;
        } else {
            // Where samples cost next to nothing the shared counter would be the bottleneck.
            claimed_ = cheap ? 3 : 0;
            const unsigned wanted = (claimed_ + 1) * warp.lanes;
            item_ = threads + warp.broadcast(warp.lane == 0 ? atomicAdd(&counters_->next_item, wanted) : 0U);
        }
    }

private:
    ThreadMapping mapping_;
    SliceCounters* counters_;
    unsigned item_;
    unsigned claimed_ = 0;  // further rounds of items that are this warp's already
};

template <Sampler S>
__global__ void iterate(const __grid_constant__ S sampler, const __grid_constant__ Slice slice,
                        Eviction eviction, SliceCounters* counters) {
    const Warp warp;
    const unsigned long long deadline = counters->deadline;
    const auto item_count = static_cast<unsigned>(slice.item_count);
    DeviceQueues queues{counters};
    unsigned long long iterations = 0;
    unsigned steps = 0;
    unsigned warp_steps = 0;
    unsigned promoted = 0;

    for (ItemSource source{slice.launch.mapping, warp, counters}; source.item() < item_count;) {
        // The first items are worked on however late it is, so that every slice gets somewhere.
        const bool late =
            warp.broadcast(source.item() >= Scan::patch_items && device_nanoseconds() > deadline);
        if (late && slice.resumed == nullptr) {
            if (warp.lane == 0)
                atomicMin(&counters->first_undone, static_cast<int>(source.item()));
            break;
        }

        const unsigned item = source.item() + warp.lane;
        Unfinished<typename S::State> sample;
        WarpPace pace{deadline, eviction};
        const bool taken = item < item_count && slice.take(sampler, static_cast<int>(item), sample);
        if (taken && !late) {
            iterations -= sample.state.iteration;
            sampler.advance(sample.state, slice.beyond_limit(), pace);
            iterations += sample.state.iteration;
        }
        // The lanes meet again here, so that they all finish their samples at once.
        const int slowest = warp.highest(pace.steps);
        if (taken) {
            slice.put(sampler, sample, queues);
            slice.charge(sample.cell, pace.steps, slowest);
            promoted += sample.state.fate == Fate::imprecise ? 1 : 0;
        }
        steps += pace.steps;
        warp_steps += slowest;
        source.advance(warp, slowest <= 32);
    }

    if (warp_steps == 0)
        return;
    const SliceCounters::Tally own{warp.sum(iterations), warp.sum(steps), 1ULL * warp_size * warp_steps,
                                   warp.sum(promoted)};
    if (warp.lane == 0) {
        SliceCounters::Tally& tally = counters->tallies[blockIdx.x % SliceCounters::tally_count];
        atomicAdd(&tally.iterations, own.iterations);
        atomicAdd(&tally.steps, own.steps);
        atomicAdd(&tally.lane_steps, own.lane_steps);
        if (own.promoted > 0)
            atomicAdd(&tally.promoted, own.promoted);
    }
}

template <Sampler S>
const void* iterate_kernel() {
    return reinterpret_cast<const void*>(&iterate<S>);
}

}  // namespace fathom
