// The teams around run_steps. One launch takes many steps, because meeting at a barrier costs less than a
// launch. Teams do not wait for one another, so a multiprocessor works for one while another is meeting.

#include "cuda/kernels/orbit_steps.hpp"

#include <cuda/atomic>

#include "render/reference/transform/step_kernel.hpp"

namespace fathom {
namespace {

// A row of the grid.
struct BlockTeam {
    unsigned* arrivals;

    template <class Function>
    HOST_DEVICE void each_thread([[maybe_unused]] const Function& function) const {
#ifdef __CUDA_ARCH__
        function(static_cast<int>(threadIdx.x));
        __syncthreads();
#endif
    }

    template <class Function>
    HOST_DEVICE void each_tile([[maybe_unused]] int count, [[maybe_unused]] const Function& function) const {
#ifdef __CUDA_ARCH__
        for (auto tile = static_cast<int>(blockIdx.x); tile < count; tile += static_cast<int>(gridDim.x))
            function(tile);
        if (gridDim.x > 1)
            meet();
#endif
    }

    // One thread waits for its block, whose writes the last __syncthreads has ordered before its own. The
    // count only grows, so a meeting is over at the next multiple of the team's size.
    __device__ void meet() const {
        if (threadIdx.x == 0) {
            const cuda::atomic_ref<unsigned, cuda::thread_scope_device> count{*arrivals};
            const unsigned all = (count.fetch_add(1, cuda::memory_order_release) / gridDim.x + 1) * gridDim.x;
            while (count.load(cuda::memory_order_acquire) < all) {
            }
        }
        __syncthreads();
    }
};

template <int LogLength>
__global__ __launch_bounds__(step_block_size, 4) void orbit_steps(const StepJob job, TeamCounter* counters) {
    __shared__ StepTile shared;
    const BlockTeam team{&counters[blockIdx.y].arrivals};
    for (auto number = static_cast<int>(blockIdx.y); number < job.count;
         number += static_cast<int>(gridDim.y))
        run_steps<LogLength>(team, job, number, shared);
}

}  // namespace

const void* orbit_steps_kernel(TransformShape shape) {
    return reinterpret_cast<const void*>(shape.log_length == log_long_coset ? orbit_steps<log_long_coset>
                                                                            : orbit_steps<log_short_coset>);
}

}  // namespace fathom
