#include "render/device/area/area.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "render/base/clock.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

AreaEstimate estimate_from(const AreaCounts& tally) {
    const double cell_area = 16 / static_cast<double>(tally.points());
    // Only cells on the boundary can go either way, so the binomial formula would overstate the error a
    // hundredfold. For two cells' points, E(a − b)² = var a + var b + (Ea − Eb)², so the number of split
    // pairs estimates the count's variance, and errs on the high side. One more keeps a tiny grid from
    // claiming none.
    const double deviation = std::sqrt(static_cast<double>(tally.split_pairs + 1));
    return {.tally = tally,
            .area = static_cast<double>(tally.inside + tally.undecided) * cell_area,
            .half_width = 1.96 * deviation * cell_area,
            .undecided_area = static_cast<double>(tally.undecided) * cell_area};
}

}  // namespace

std::string AreaEstimate::to_string() const {
    const int decimals = std::max(1 - static_cast<int>(std::floor(std::log10(error()))), 0);
    return fmt::format("{0:.{2}f} ± {1:.{2}f}", area, error(), decimals);
}

PointGrid make_point_grid(const Formula& formula, std::int64_t samples, std::int64_t limit,
                          std::uint64_t seed) {
    const int columns = static_cast<int>(std::sqrt(static_cast<double>(samples))) / 2 * 2;
    PointGrid grid{.rule = rule_of(formula),
                   .julia = formula.julia.has_value(),
                   .limit = limit,
                   .seed = seed,
                   .columns = columns,
                   .rows = static_cast<int>(samples / columns)};
    if (formula.julia) {
        grid.julia_point = formula.julia->to_doubles();
    }
    return grid;
}

AreaEstimate estimate_area(PointCounter& counter, const PointGrid& grid, const Task& task) {
    constexpr double slice_milliseconds = 5;
    constexpr double most_rounds = 1e6;
    const auto start = Clock::now();
    const auto cells = static_cast<std::uint64_t>(grid.cells());
    AreaCounts tally;
    for (double rounds = 16; tally.points() < cells;) {
        task.checkpoint("Counting", static_cast<double>(tally.points()) / static_cast<double>(cells));
        const auto slice_start = Clock::now();
        tally = counter.advance(static_cast<int>(rounds));
        const double growth = std::min(slice_milliseconds / milliseconds_since(slice_start), 2.0);
        rounds = std::clamp(rounds * growth, 16.0, most_rounds);
    }
    AreaEstimate estimate = estimate_from(tally);
    estimate.milliseconds = milliseconds_since(start);
    return estimate;
}

}  // namespace fathom
