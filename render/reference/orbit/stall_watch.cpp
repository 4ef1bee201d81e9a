#include "render/reference/orbit/stall_watch.hpp"

#include <algorithm>
#include <utility>

#include "render/base/native.hpp"
#include "render/iterate/step.hpp"

namespace fathom {

bool StallWatch::has_stalled(const TaperedOrbit& orbit, const Stride* stride, std::int64_t work) {
    if (is_in_gate_)
        return false;
    gain_ = gain_ * orbit.gain();
    if (stride != nullptr)
        gain_ = gain_ * WideReal{unfused_norm(stride->linear.mantissa), 2 * stride->linear.exponent};
    peak_ = max(peak_, gain_);
    lowest_exponent_ = std::min(lowest_exponent_, gain_.exponent);
    greatest_rise_ = std::max(greatest_rise_, gain_.exponent - lowest_exponent_);
    if (work < stretch_end_)
        return false;

    // A slower growth could not spread a view within the work that any orbit gets. A larger rise is the way
    // back from a close approach, in a long cycle.
    constexpr double least_growth = 1.5;
    constexpr int largest_idle_rise = 64;
    constexpr std::int64_t least_work = 1 << 20;
    const bool is_idle = work >= least_work && peak_ < earlier_peak_ * WideReal{least_growth} &&
                         greatest_rise_ < largest_idle_rise;
    stretch_end_ *= 2;
    earlier_peak_ = std::exchange(peak_, {});
    lowest_exponent_ = gain_.exponent;
    greatest_rise_ = 0;
    // On the way into a gate the gain falls just as in a parabolic basin. But then the orbit of 0 passes it
    // too.
    is_in_gate_ = is_idle && critical_orbit_escapes();
    return is_idle && !is_in_gate_;
}

bool StallWatch::critical_orbit_escapes() const {
    constexpr int most_steps = 1 << 25;  // a tenth of a second, and about the longest gate that doubles tell
    const Rule rule{.power = power_};
    const double bailout_squared = std::max(4.0, norm(c_));
    Complex<double> z;
    run_natively([&] {
        for (int step = 0; step < most_steps && norm(z) <= bailout_squared; ++step)
            z = next_value(rule, z, c_);
    });
    return norm(z) > bailout_squared;
}

}  // namespace fathom
