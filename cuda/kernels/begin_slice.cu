#include "cuda/kernels/iterate.cuh"

namespace fathom {
namespace {

// The deadline is set on the device, so that time spent waiting for earlier work does not count.
__global__ void begin_slice(SliceCounters* counters, unsigned long long budget, int items, int paused,
                            int parked) {
    counters->tallies[threadIdx.x] = {};
    if (threadIdx.x == 0) {
        counters->deadline = device_nanoseconds() + budget;
        counters->first_undone = items;
        counters->next_item = 0;
        counters->paused = paused;
        counters->parked = parked;
    }
}

}  // namespace

void launch_begin_slice(const Slice& slice, SliceCounters* counters, cudaStream_t stream) {
    const auto nanoseconds = static_cast<unsigned long long>(max(slice.budget_ms, 0.0F) * 1e6F);
    begin_slice<<<1, SliceCounters::tally_count, 0, stream>>>(counters, nanoseconds, slice.item_count,
                                                              slice.paused.count, slice.parked.count);
}

}  // namespace fathom
