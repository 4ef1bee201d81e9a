#pragma once

#include <functional>

#include "render/reference/lifting/device_steps.hpp"
#include "render/reference/lifting/waypoints.hpp"

namespace fathom {

// A step errs by this many bits less than the accuracy allows, for the errors of Waypoints::most_steps add
// up.
inline constexpr int lifting_guard = 20;

// The least accuracy from which one lift reaches `accuracy`, if the usage stays at or below `ceiling`.
[[nodiscard]] constexpr int rough_accuracy(int accuracy, int ceiling) {
    return (accuracy + ceiling + 3 * lifting_guard + digit_bits) / 2 + 1;
}

struct LiftOrder {
    int rough = 0;  // the waypoints' accuracy
    int fine = 0;   // what it is to become
    int most_digits = 0;
    std::int64_t wanted_spacing = 1;  // only the last waypoint and those at its multiples are lifted
};

// Memory that one lift leaves to the next. Allocating it anew would take longer than most lifts' arithmetic.
struct LiftRoom {
    std::vector<Segment> segments;
    std::vector<FixedComplex> misses;
    std::vector<FixedComplex> slopes;
};

// One step of Newton's method on a whole stretch of an orbit. `start` is the first waypoint's value to the
// fine accuracy, which the others receive. `run` takes the steps of some segments, in any order.
//
// Throws std::logic_error if the waypoints turn out to be less accurate than stated.
void lift(const FixedComplex& start, std::span<Waypoint> waypoints, const LiftOrder& order,
          const std::function<void(std::span<Segment>)>& run, SpinPool& pool, LiftRoom& room);

}  // namespace fathom
