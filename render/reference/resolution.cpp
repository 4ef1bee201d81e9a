#include "render/reference/resolution.hpp"

#include <algorithm>
#include <limits>

#include "render/base/native.hpp"
#include "render/reference/folded/folded_orbit.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

// How the orbit of 0 answers a change of c. With D = dz/dc and G = ∏ f′(z), as logarithms to base 2:
struct Fragility {
    // 1 over the size of the Julia set's features round c.
    double magnification = 0;
    // How finely c must be given: 1 over the change that would alter the picture, not just move it.
    double delicacy = 0;
    bool attracted = false;  // by a cycle, so G falls faster than any power of n
};

constexpr int most_steps = 4096;

Fragility fragility_of(const Rule& rule, Complex<double> c, double finest) {
    constexpr double beyond_doubles = 0x1p48;
    const Matrix2<double> identity{1, 0, 0, 1};
    const auto size = [](const Matrix2<double>& m) {
        return max(max(abs(m.a), abs(m.b)), max(abs(m.c), abs(m.d)));
    };
    Matrix2<double> slope = identity;
    double gain = 1;
    double largest = 1;
    double delicacy = 1;
    bool visible = true;  // the Julia set's features that this part of the orbit shapes are 1/G across
    Complex<double> z = c;
    int step = 0;
    for (; step < most_steps && norm(z) < 16 && largest < beyond_doubles; ++step) {
        const Tangent<Rule, double> tangent = tangent_at(rule, z);
        slope = jacobian(tangent) * slope + identity;
        gain = max(gain * std::sqrt(norm(tangent.factor)), 0x1p-200);
        z = next_value(rule, z, c);
        largest = max(largest, size(slope));
        // What is as large as z here is G times smaller round c. But nothing round 0 is smaller than the disc
        // that these steps map into itself, as they do within a minibrot.
        if (gain > 1 && gain * gain > largest * largest * norm(z))
            largest = max(largest, gain / max(std::sqrt(norm(z)), std::pow(gain, -1.0 / (rule.power - 1))));
        visible = visible && gain * finest < 1;
        if (!visible)
            continue;
        // Close to a small minibrot both |D|² and |D/G| are 1 over its size. An orbit that is attracted keeps
        // D small, and one that is repelled D/G.
        delicacy = max(delicacy, 256 * size(slope) * min(size(slope), 1 / gain));
        // Beside a parabolic point G falls only like 1/n², and an orbit that lingers there for n steps moves
        // by about 1/n² in each.
        if (const double n = step + 1; gain * n * n * n > 1)
            delicacy = max(delicacy, 16 * n * n);
    }
    return {largest < beyond_doubles ? std::log2(largest) : std::numeric_limits<double>::infinity(),
            std::log2(delicacy), step == most_steps && gain * std::pow(most_steps, 3) < 1};
}

Fragility fragility_of(const Formula& formula, const DecimalComplex& c, WideReal finest) {
    Fragility found;
    const Rule rule = rule_of(formula);
    const Complex<double> rounded = c.to_doubles();
    run_natively([&] { found = fragility_of(rule, rounded, finest.narrow()); });
    return found;
}

// By how many bits the first steps shrink a view of a Julia set, before they spread it over the whole.
double shrinkage(const Formula& formula, const Camera& camera) {
    const Rule rule = rule_of(formula);
    const Complex<double> c = formula.julia->to_doubles();
    Complex<double> z = camera.pixel_to_plane().centre;
    double size = camera.innermost_radius().narrow() / 2;
    double gain = 1;
    double least = 1;
    run_natively([&] {
        for (int step = 0; step < most_steps && norm(z) < 16 && size < 0.5 && least > 0x1p-64; ++step) {
            const Complex<double> typical = norm(z) < size * size ? Complex<double>{size, 0} : z;
            const double factor = std::sqrt(norm(tangent_at(rule, typical).factor));
            size *= factor;
            gain *= factor;
            least = min(least, gain);
            z = next_value(rule, z, c);
        }
    });
    return -std::log2(least);
}

}  // namespace

double constant_bits_needed(const Formula& formula, WideReal finest) {
    return formula.julia ? fragility_of(formula, *formula.julia, finest).delicacy : 0;
}

double direct_bits_needed(const Formula& formula, const Camera& camera) {
    // Values reach 2 or so, and a step rounds several times.
    constexpr double spare_bits = 3;
    const double bits = spare_bits - log2(camera.tolerance());
    if (!formula.julia)
        return bits;
    // At a distance d from 0 a step shrinks differences by dᵖ⁻¹, and they need that many more bits. What
    // fills a view is no closer to 0 than the view is large. Nor is anything at all closer than the p-th
    // root of the size of the features round c.
    const Fragility fragility = fragility_of(formula, *formula.julia, camera.finest_pixel());
    const double log_nearness =
        std::min(1 - log2(camera.innermost_radius()), fragility.magnification / formula.power);
    double lost = (formula.power - 1) * std::max(log_nearness, 0.0);
    // The gate beside a parabolic point shrinks them too. Without an attracting cycle they may all grow
    // again.
    if (!fragility.attracted)
        lost = std::max(lost, shrinkage(formula, camera));
    return std::max(bits + lost, fragility.delicacy);
}

}  // namespace fathom
