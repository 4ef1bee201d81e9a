#include "cuda/cuda_step_device.hpp"

#include <algorithm>
#include <array>

#include "cuda/handles.hpp"
#include "cuda/kernels/orbit_steps.hpp"
#include "cuda/launch_shape.hpp"
#include "render/reference/transform/step_kernel.hpp"

namespace fathom {
namespace {

// It is opened and used by one thread, whose device it stays.
class CudaStepDevice final : public StepDevice {
public:
    explicit CudaStepDevice(int index)
        : processors_{device_attribute(cudaDevAttrMultiProcessorCount, index)} {
        check(cudaSetDevice(index));
        // Each launch is short and the next depends on it, so it goes before the pixels' slices.
        int lowest = 0;
        int highest = 0;
        check(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
        cudaStream_t stream = nullptr;
        check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, highest));
        stream_.reset(stream);
        counters_ = allocate(most_teams * sizeof(TeamCounter));
    }

    std::shared_ptr<void> allocate(std::size_t bytes) override {
        void* memory = nullptr;
        check(cudaMalloc(&memory, bytes));
        return {memory, DestroyWith<cudaFree>{}};
    }

    void upload(void* memory, const void* host, std::size_t bytes) override {
        check(cudaMemcpyAsync(memory, host, bytes, cudaMemcpyHostToDevice, stream_.get()));
    }

    void download(void* host, const void* memory, std::size_t bytes, std::size_t count,
                  std::size_t pitch) override {
        check(pitch == bytes
                  ? cudaMemcpyAsync(host, memory, bytes * count, cudaMemcpyDeviceToHost, stream_.get())
                  : cudaMemcpy2DAsync(host, bytes, memory, pitch, bytes, count, cudaMemcpyDeviceToHost,
                                      stream_.get()));
        check(cudaStreamSynchronize(stream_.get()));
    }

    void run(const StepJob& job) override {
        const void* const kernel = orbit_steps_kernel(job.shape);
        int resident = 0;
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, step_block_size, 0));
        const int blocks = std::max(resident * processors_, 1);
        const int teams = std::min({job.count, blocks, most_teams});
        const int team_size = std::min(blocks / teams, std::max(job.square_tiles(), job.carry_tiles()));
        StepJob own = job;
        void* counters = counters_.get();
        check(cudaMemsetAsync(counters, 0, teams * sizeof(TeamCounter), stream_.get()));
        std::array<void*, 2> arguments{&own, static_cast<void*>(&counters)};
        check(cudaLaunchCooperativeKernel(kernel, dim3(team_size, teams), step_block_size, arguments.data(),
                                          0, stream_.get()));
        check(cudaStreamSynchronize(stream_.get()));
    }

private:
    static constexpr int most_teams = 1024;

    int processors_;
    Stream stream_;
    std::shared_ptr<void> counters_;
};

}  // namespace

std::unique_ptr<StepDevice> open_cuda_step_device(int index) {
    if (device_attribute(cudaDevAttrCooperativeLaunch, index) == 0)
        return nullptr;
    return std::make_unique<CudaStepDevice>(index);
}

}  // namespace fathom
