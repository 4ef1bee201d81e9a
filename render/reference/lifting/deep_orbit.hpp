#pragma once

#include <optional>

#include "render/reference/lifting/lift.hpp"
#include "render/reference/lifting/step_costs.hpp"
#include "render/reference/lifting/step_runner.hpp"

namespace fathom {

// Steps of Z² + C in thousands of bits, by whatever is fastest on this machine. docs/reference-orbit.md has
// the method.
//
// The values that an orbit hands on have 53 bits; the rest are needed only much later. So it runs ahead in a
// *tier* of two thirds of the precision, and that in another, until steps are cheap. When a tier's accuracy
// is used up, its steps are lifted to the tier above, all at once.
class DeepOrbit {
public:
    // It works on `orbit`, whose digits and precision are its own business until `settle`.
    DeepOrbit(FixedOrbit& orbit, const BigComplex& c, SpinPool& pool, const OrbitMeans& means);

    // One step from `z`, which is the last result. The next value must come to be right to that many bits.
    // Throws Cancelled soon after a stop.
    [[nodiscard]] OrbitPoint step(const OrbitPoint& z, int bits);

    // Brings the orbit's digits up to date, in full precision. They may then be replaced.
    void settle();

    [[nodiscard]] Complex<double> remainder(const OrbitPoint& z) const { return runner_.remainder(z); }
    [[nodiscard]] const SteppingTally& tally() const { return runner_.tally(); }

private:
    // After lifting has not paid, a tier takes its own steps for a while, and for longer each time.
    struct Backoff {
        int length = 0;
        int left = 0;
    };

    struct Tier {
        int accuracy = 0;
        int ceiling = 0;  // of the usage
        int floor = 0;    // of the stretch
        std::int64_t last_index = 0;
        Waypoints waypoints;
        Excursion since_waypoint;
        Backoff backoff;
        double spent_before = 0;
    };

    [[nodiscard]] int stretch() const { return square_of_stretch_.exponent / 2; }
    [[nodiscard]] int next_stretch() const { return stretch() + 1 + z_exponent_; }
    [[nodiscard]] int usage() const { return stretch() - z_exponent_; }
    [[nodiscard]] int accuracy() const { return tiers_.empty() ? full_accuracy_ : tiers_.back().accuracy; }
    [[nodiscard]] Backoff& backoff() { return tiers_.empty() ? full_backoff_ : tiers_.back().backoff; }
    [[nodiscard]] bool is_within(int ceiling, int floor) const {
        return usage() <= ceiling && next_stretch() >= floor;
    }

    void look_at(const OrbitPoint& z);
    [[nodiscard]] bool try_to_descend();
    void ascend();
    void add_waypoint();
    [[nodiscard]] Waypoint waypoint_here(int accuracy);

    FixedOrbit& orbit_;
    SpinPool& pool_;
    StepRunner runner_;
    LiftRoom room_;

    std::vector<Tier> tiers_;  // each rougher than the one before; the last takes the steps
    int full_accuracy_ = 0;
    Backoff full_backoff_;
    FixedComplex full_start_{0};  // where the first tier began

    std::int64_t index_ = 0;
    WideReal square_of_stretch_;  // |Λ|², since the first tier began
    WideReal z_norm_;
    int z_exponent_ = 0;
};

}  // namespace fathom
