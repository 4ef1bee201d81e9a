#include "render/reference/inside.hpp"

#include "render/base/native.hpp"
#include "render/iterate/step.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

// Ball arithmetic. A fold never lengthens a distance, so the step takes the ball of radius r about z into
// that of radius (|z| + r)ᵖ − |z|ᵖ about f(z). If a ball comes back within itself, nothing in it can ever
// escape.
bool is_trapped(const Rule& rule, Complex<double> z, double radius, Complex<double> c, double c_radius) {
    constexpr int most_steps = 2048;
    constexpr double rounding = 0x1p-46;
    Complex<double> trap = z;
    double trap_radius = 0;
    for (int step = 1; step <= most_steps && radius < 0.125 && norm(z) < 4; ++step) {
        double slope = rule.power;
        for (int factor = 1; factor < rule.power; ++factor)
            slope *= std::sqrt(norm(z)) + radius;
        radius = slope * radius + c_radius + rounding;
        z = next_value(rule, z, c);
        if (std::sqrt(norm(z - trap)) + radius < trap_radius)
            return true;
        // Brent's method. The trap is wider than the ball, to leave it room to shrink.
        if ((step & (step - 1)) == 0) {
            trap = z;
            trap_radius = radius *= 4;
        }
    }
    return false;
}

// Where the main cardioid ends in its cusp, or touches the period-2 disc, the outside is a horn: within
// `width`·|along|^order of the line through the tip. Orbits linger there, and no ball is ever trapped.
struct Horn {
    double tip;
    bool along_real_axis;
    double width;
    double order;
};

bool misses(const Horn& horn, const Camera& camera) {
    const WideComplex offset = displacement({Decimal{horn.tip}, {}}, camera.view.centre);
    const WideReal radius = camera.radius();
    if (WideReal{0x1p-8} < modulus(offset) + radius)
        return false;
    const WideReal farthest = (horn.along_real_axis ? offset.re : abs(offset.im)) + radius;
    if (farthest.mantissa <= 0)
        return true;
    const WideReal half_width = WideReal{horn.width} * wide_exp2(horn.order * log2(farthest));
    // That is a hundredth of a pixel.
    const WideReal hairline = scale(camera.tolerance(), 2);
    return half_width < hairline || half_width + radius < abs(horn.along_real_axis ? offset.im : offset.re);
}

// Whether the view lies in the main cardioid or the period-2 disc, however close to their edges.
bool is_in_main_components(const Camera& camera) {
    const auto& [x, y] = camera.view.centre;
    const double rough_x = x.to_double();
    const double rough_y = y.to_double();
    const double rough_q = (rough_x - 0.25) * (rough_x - 0.25) + rough_y * rough_y;
    const double rough_disc = (rough_x + 1) * (rough_x + 1) + rough_y * rough_y - 0.0625;
    if (min(rough_q * (rough_q + rough_x - 0.25) - rough_y * rough_y / 4, rough_disc) > 0x1p-40)
        return false;

    // Each polynomial is negative inside, and changes by less than 16 times the distance moved.
    const WideReal margin = -scale(camera.radius(), 4);
    const Decimal from_cusp = x - Decimal{0.25};
    const Decimal from_disc = x + Decimal{1.0};
    const Decimal height_squared = y * y;
    const Decimal q = from_cusp * from_cusp + height_squared;
    return (q * (q + from_cusp) - height_squared * Decimal{0.25}).to_wide() < margin ||
           (from_disc * from_disc + height_squared - Decimal{0.0625}).to_wide() < margin;
}

}  // namespace

bool is_provably_inside(const Formula& formula, const Camera& camera) {
    constexpr Horn cusp{0.25, true, 2.2, 1.5};
    constexpr Horn neck{-0.75, false, 2.2, 2};
    if (formula.is_classic() &&
        (misses(cusp, camera) || misses(neck, camera) || is_in_main_components(camera)))
        return true;

    const Rule rule = rule_of(formula);
    const Complex<double> centre = camera.pixel_to_plane().centre;
    const double radius = camera.radius().narrow();
    bool trapped = false;
    if (const auto& julia = formula.julia) {
        const Complex<double> c = julia->to_doubles();
        run_natively([&] { trapped = is_trapped(rule, centre, radius + 0x1p-50, c, 0); });
    } else {
        run_natively([&] { trapped = is_trapped(rule, {}, 0, centre, radius); });
    }
    return trapped;
}

}  // namespace fathom
