#include "app/bench/timing.hpp"

#include <algorithm>
#include <vector>

namespace fathom {

double median_ms(const std::function<double()>& run) {
    constexpr std::size_t most_runs = 15;
    constexpr double patience_ms = 500;
    const double first = run();
    if (first > patience_ms)
        return first;
    std::vector<double> times;
    for (double spent = 0; times.size() < most_runs && spent < patience_ms; spent += times.back())
        times.push_back(run());
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace fathom
