#include "cuda/cuda_backend.hpp"
#include "cuda/kernels/area.hpp"

namespace fathom {
namespace {

template <class Real>
class GpuPointCounter final : public PointCounter {
public:
    GpuPointCounter(CudaBackend& backend, const AreaJob& job)
        : backend_{&backend}, summation_{job.summation},
          blocks_{blocks_per_multiprocessor * backend.device().processors},
          walker_{job.grid, blocks_ * area_block_size}, totals_{backend.allocate(sizeof(Tally))} {
        std::vector<State> states(static_cast<std::size_t>(blocks_) * area_block_size);
        for (std::size_t i = 0; i < states.size(); ++i)
            states[i] = walker_.start(static_cast<int>(i));
        backend.store<State>(states_, states);
        backend.clear(totals_.data(), sizeof(Tally));
        backend.finish();
    }

    Tally advance(int rounds) override {
        launch_count_points(walker_, states_.data<State>(), rounds, summation_, totals_.data<Tally>(),
                            blocks_, backend_->stream());
        check(cudaGetLastError());
        return backend_->read(totals_.data<Tally>(), 1).front();
    }

private:
    using State = typename PointWalker<Real>::State;

    // As many as any card can hold at once.
    static constexpr int blocks_per_multiprocessor = 4;

    CudaBackend* backend_;
    Summation summation_;
    int blocks_;
    PointWalker<Real> walker_;
    Buffer totals_;
    Buffer states_;
};

}  // namespace

std::unique_ptr<PointCounter> CudaBackend::make_point_counter(const AreaJob& job) {
    if (job.doubles)
        return std::make_unique<GpuPointCounter<double>>(*this, job);
    return std::make_unique<GpuPointCounter<float>>(*this, job);
}

}  // namespace fathom
