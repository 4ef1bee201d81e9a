#include "render/frame/tuning/search.hpp"

#include <algorithm>
#include <array>

#include "render/base/percentile.hpp"
#include "render/frame/tuning/names.hpp"

namespace fathom {
namespace {

constexpr int warp_size = 32;
constexpr std::size_t finalists = 4;

std::vector<LaunchConfig> every_layout(const LaunchConfig& start) {
    std::vector<LaunchConfig> layouts;
    for (const BlockShape shape : {BlockShape::tiles, BlockShape::rows}) {
        for (const ThreadMapping mapping :
             {ThreadMapping::persistent, ThreadMapping::grid_stride, ThreadMapping::per_pixel}) {
            layouts.push_back(start);
            layouts.back().shape = shape;
            layouts.back().mapping = mapping;
        }
    }
    return layouts;
}

std::vector<LaunchConfig> every_tile(LaunchConfig launch) {
    std::vector<LaunchConfig> launches;
    for (launch.cpu_tile = 32; launch.cpu_tile <= max_cpu_tile; launch.cpu_tile *= 2)
        launches.push_back(launch);
    return launches;
}

// The trials so far, and what the first run told of the kernel and the view.
class Search {
public:
    // The first runs also warm the clocks and caches up, so their time is only a guide.
    Search(const LaunchConfig& start, const TrialRun& run, const Task& task)
        : run_{run}, task_{task}, first_{race({&start, 1}, 2, run).front()} {}

    [[nodiscard]] bool on_gpu() const { return first_.report.max_block_size > 0; }

    [[nodiscard]] std::vector<LaunchConfig> sized(std::span<const LaunchConfig> layouts,
                                                  std::span<const int> block_sizes) const {
        std::vector<LaunchConfig> launches;
        for (LaunchConfig launch : layouts) {
            for (const int block_size : block_sizes) {
                launch.block_size = std::min(block_size, first_.report.max_block_size);
                launches.push_back(launch);
            }
        }
        return launches;
    }

    // Times those that are new. This takes the progress on to `until`.
    void attempt(std::span<const LaunchConfig> launches, double until) {
        const double step = (until - progress_) / static_cast<double>(launches.size());
        for (const LaunchConfig& launch : launches) {
            task_.checkpoint("Tuning", progress_);
            if (std::ranges::find(trials_, launch, &Trial::launch) == trials_.end())
                trials_.push_back(race({&launch, 1}, laps(20, 7), run_).front());
            progress_ += step;
        }
        std::ranges::stable_sort(trials_, {}, &Trial::milliseconds);
    }

    [[nodiscard]] std::array<LaunchConfig, 2> two_best_layouts() const {
        const LaunchConfig& best = trials_.front().launch;
        const auto differs = [&](const Trial& trial) {
            return trial.launch.shape != best.shape || trial.launch.mapping != best.mapping;
        };
        return {best, std::ranges::find_if(trials_, differs)->launch};
    }

    // The least of many noisy times is likely to be a lucky one, so the leaders are timed afresh.
    [[nodiscard]] Sweep finish() {
        task_.checkpoint("Tuning", progress_);
        std::vector<LaunchConfig> leaders;
        for (std::size_t i = 0; i < std::min(finalists, trials_.size()); ++i)
            leaders.push_back(trials_[i].launch);
        const std::vector<Trial> final = race(leaders, laps(150, 15), run_);
        std::ranges::copy(final, trials_.begin());
        return {trials_, std::ranges::min(final, {}, &Trial::milliseconds)};
    }

private:
    // Short runs are the noisy ones, and the cheap ones to repeat.
    [[nodiscard]] int laps(double milliseconds, int most) const {
        return static_cast<int>(
            std::clamp(milliseconds / first_.milliseconds, 1.0, static_cast<double>(most)));
    }

    const TrialRun& run_;
    const Task& task_;
    Trial first_;
    std::vector<Trial> trials_;  // fastest first
    double progress_ = 0;
};

}  // namespace

std::vector<Trial> race(std::span<const LaunchConfig> launches, int laps, const TrialRun& run) {
    std::vector<std::vector<Trial>> runs(launches.size());
    for (int lap = 0; lap < laps; ++lap) {
        for (std::size_t i = 0; i < launches.size(); ++i)
            runs[i].push_back(run(launches[i]));
    }
    std::vector<Trial> medians;
    medians.reserve(runs.size());
    for (std::vector<Trial>& trials : runs)
        medians.push_back(percentile(std::move(trials), 0.5, &Trial::milliseconds));
    return medians;
}

Sweep tune_launch(const LaunchConfig& start, const TrialRun& run, const Task& task) {
    Search search{start, run, task};
    if (search.on_gpu()) {
        search.attempt(search.sized(every_layout(start), std::array{64, 128, 256}), 0.45);
        search.attempt(
            search.sized(search.two_best_layouts(), std::array{32, 96, 160, 192, 320, 384, 512, 768, 1024}),
            0.9);
    } else {
        search.attempt(every_tile(start), 0.7);
    }
    return search.finish();
}

Sweep sweep_every_launch(const LaunchConfig& start, const TrialRun& run, const Task& task) {
    Search search{start, run, task};
    std::vector<int> block_sizes;
    for (int warps = 1; warps <= 32; ++warps)
        block_sizes.push_back(warps * warp_size);
    search.attempt(search.on_gpu() ? search.sized(every_layout(start), block_sizes) : every_tile(start),
                   0.95);
    return search.finish();
}

}  // namespace fathom
