#include "cuda/kernels/peak.hpp"

#include <algorithm>

#include "cuda/cuda_backend.hpp"

namespace fathom {
namespace {

// Lengthens the launch until it dwarfs its overhead, and then takes the best of several: whatever else the
// card is doing can only slow it down.
template <class Real>
double multiply_adds_per_second(CudaBackend& backend) {
    constexpr double long_enough_ms = 1.5;
    const Buffer sink = backend.allocate(sizeof(Real));
    const auto timer = backend.make_timer();
    const int blocks = 2 * backend.concurrency() / peak_block_size;
    double best = 0;
    for (int rounds = 1, launches = 0; launches < 20; ++launches) {
        timer->start();
        launch_multiply_adds(rounds, sink.data<Real>(), blocks, backend.stream());
        check(cudaGetLastError());
        timer->stop();
        backend.finish();

        const double milliseconds = timer->read().value();
        const double operations = 1.0 * blocks * peak_block_size * rounds * peak_operations_per_round;
        best = std::max(best, 1000 * operations / milliseconds);
        if (milliseconds < long_enough_ms)
            rounds *= 2;
    }
    return best;
}

}  // namespace

PeakRate CudaBackend::measure_peak() {
    return {multiply_adds_per_second<float>(*this), multiply_adds_per_second<double>(*this)};
}

}  // namespace fathom
