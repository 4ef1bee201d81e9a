#pragma once

// Lifting measures everything against Λₙ = ∏2Zⱼ, by which the orbit has magnified an early error. In bits:
//
//   stretch   log₂|Λₙ|
//   usage     log₂|Λₙ/Zₙ|: how large such an error has become beside Z itself
//   accuracy  a, if every Zₙ is right to 2⁻ᵃ·|Λₙ|. A step then needs a − stretch bits, and gives Zₙ to
//             a − usage significant ones

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "render/reference/orbit/fixed_complex.hpp"

namespace fathom {

// The extremes over some steps.
struct Excursion {
    int least_stretch = std::numeric_limits<int>::max();
    int most_usage = std::numeric_limits<int>::min();

    void include(const Excursion& other) {
        least_stretch = std::min(least_stretch, other.least_stretch);
        most_usage = std::max(most_usage, other.most_usage);
    }
};

struct Waypoint {
    std::int64_t index = 0;
    int stretch = 0;
    FixedComplex z;
    Excursion since_last;  // over the steps from the waypoint before
};

// Where an orbit began, where it is, and evenly spaced values in between. They thin out as it goes on.
class Waypoints {
public:
    static constexpr int most = 96;
    static constexpr int least_spacing = 16;
    static constexpr int most_steps = 1 << 16;

    explicit Waypoints(Waypoint start) { all_.push_back(std::move(start)); }

    [[nodiscard]] const std::vector<Waypoint>& all() const { return all_; }
    [[nodiscard]] std::vector<Waypoint>& all() { return all_; }

    [[nodiscard]] std::int64_t spacing() const { return spacing_; }
    [[nodiscard]] bool is_due(std::int64_t index) const { return (index & (spacing_ - 1)) == 0; }

    // It takes the place of the last one, unless that was due.
    void add(Waypoint waypoint) {
        if (all_.size() > 1 && !is_due(all_.back().index)) {
            waypoint.since_last.include(all_.back().since_last);
            all_.pop_back();
        }
        all_.push_back(std::move(waypoint));
        if (all_.size() > most)
            thin_out();
    }

private:
    void thin_out() {
        spacing_ *= 2;
        std::vector<Waypoint> dense = std::exchange(all_, {});
        for (Waypoint& waypoint : dense)
            add(std::move(waypoint));
    }

    std::vector<Waypoint> all_;
    std::int64_t spacing_ = least_spacing;
};

}  // namespace fathom
