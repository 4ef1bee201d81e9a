#include "app/model/places/dive_target.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/reference/finder/finder.hpp"
#include "render/timeline/geodesic.hpp"

namespace fathom {

std::optional<DiveTarget> dive_target_near(const DecimalComplex& point, const View& view, double whim,
                                           const Task& task) {
    constexpr double longest_way = 40;  // doublings
    // Counts rise by a period with each doubling of the pattern, and are tens of periods about the minibrot.
    constexpr std::int64_t longest_period = 10'000;
    constexpr std::int64_t longest_period_to_visit = 300;

    const WideReal height = height_of(view);
    const std::optional<Minibrot> found =
        find_minibrot({point, scale(height, -4), scale(height, -3), longest_period}, task);
    if (!found || found->bulb || found->period > longest_period)
        return std::nullopt;

    const double here = log2(view.zoom.to_wide());
    const double bottom = -log2(found->size);
    std::vector<double> depths{std::lerp(here, bottom, 0.55), std::lerp(here, bottom, 0.78)};
    if (found->period <= longest_period_to_visit)
        depths.push_back(bottom - 1.5);
    std::erase_if(depths, [&](double depth) { return depth < here + 1 || depth > here + longest_way; });
    if (depths.empty())
        return std::nullopt;
    const auto chosen = static_cast<std::size_t>(whim * static_cast<double>(depths.size()));
    return DiveTarget{found->nucleus, depths[std::min(chosen, depths.size() - 1)]};
}

}  // namespace fathom
