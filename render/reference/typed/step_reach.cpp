#include "render/reference/typed/step_reach.hpp"

#include <algorithm>

#include "render/reference/typed/spread.hpp"

namespace fathom::typed {
namespace {

// What an instruction gives when no input exceeds u: within slope·u + curve·u² of `value`, as long as u is
// below `reach`.
struct Enclosure {
    WideReal value;
    WideReal slope;
    WideReal curve;
    WideReal reach{1.0};
};

// Runs a routine on enclosures, for inputs of at most `widest`, which bounds the terms of higher order.
class Encloser {
public:
    explicit Encloser(WideReal widest) : widest_{widest} {}

    [[nodiscard]] Enclosure apply(RealOp op, const Enclosure& a, const Enclosure& b,
                                  const Enclosure& c) const {
        switch (op) {
        case RealOp::negate: return negated(a);
        case RealOp::abs: return {abs(a.value), a.slope, a.curve, a.reach};
        case RealOp::add: return sum(a, b);
        case RealOp::subtract: return sum(a, negated(b));
        case RealOp::multiply: return product(a, b);
        case RealOp::divide: return product(a, reciprocal(b));
        case RealOp::fma: return sum(product(a, b), c);
        case RealOp::fnma: return sum(product(negated(a), b), c);
        case RealOp::normaliser: return {WideReal{1.0}};
        case RealOp::less:
        case RealOp::less_equal:
        case RealOp::equal:
            return {typed::apply(op, a.value, b.value, b.value), {}, {}, reach_of_sign(sum(a, negated(b)))};
        case RealOp::select: {
            Enclosure chosen = holds(a.value) ? b : c;
            chosen.reach = std::min(chosen.reach, reach_of_sign(a));
            return chosen;
        }
        default:
            // Small offsets take series, so these matter only where nothing moves.
            const bool still = motion(a).mantissa == 0 && motion(b).mantissa == 0;
            return {still ? typed::apply(op, a.value, b.value, b.value) : WideReal{},
                    {},
                    {},
                    still ? std::min(a.reach, b.reach) : WideReal{}};
        }
    }

private:
    [[nodiscard]] WideReal motion(const Enclosure& a) const { return a.slope + a.curve * widest_; }

    [[nodiscard]] WideReal reach_of_sign(const Enclosure& a) const {
        if (motion(a).mantissa == 0)
            return a.reach;
        const WideReal reach = scale(abs(a.value) / motion(a), -1);
        return is_number(reach) ? std::min(a.reach, reach) : WideReal{};
    }

    [[nodiscard]] static Enclosure negated(const Enclosure& a) {
        return {-a.value, a.slope, a.curve, a.reach};
    }

    [[nodiscard]] static Enclosure sum(const Enclosure& a, const Enclosure& b) {
        return {a.value + b.value, a.slope + b.slope, a.curve + b.curve, std::min(a.reach, b.reach)};
    }

    [[nodiscard]] Enclosure product(const Enclosure& a, const Enclosure& b) const {
        return {a.value * b.value, abs(a.value) * b.slope + abs(b.value) * a.slope,
                abs(a.value) * b.curve + abs(b.value) * a.curve + motion(a) * motion(b),
                std::min(a.reach, b.reach)};
    }

    // Within half the way to the pole.
    [[nodiscard]] Enclosure reciprocal(const Enclosure& a) const {
        const WideReal value = WideReal{1.0} / a.value;
        const WideReal square = value * value;
        return {value, a.slope * square, (a.curve + scale(motion(a) * motion(a) * abs(value), 1)) * square,
                reach_of_sign(a)};
    }

    WideReal widest_;
};

// The step's least stretch towards one variable. With several, the offsets' directions are tied to each
// other, so the strongest coupling counts, with a margin.
WideReal stretch_towards(int variable, std::span<const WideReal> jacobian, std::size_t smooth) {
    const std::size_t stride = smooth + 2;
    if (smooth == 2)
        return least_stretch(jacobian.data(), stride);
    const std::span rows = jacobian.subspan(2 * stride * variable, 2 * stride);
    return scale(total_size(rows.first(smooth)) + total_size(rows.subspan(stride, smooth)), -8);
}

StepReach reach_within(WideReal widest, const Compiled& compiled, std::span<const WideReal> columns,
                       std::span<const WideReal> jacobian) {
    const Encloser encloser{widest};
    const int smooth = compiled.shape.smooth;
    std::vector<Enclosure> values;
    values.reserve(compiled.remainder.code.size());
    for (const auto& [op, a, b, c, literal] : compiled.remainder.code) {
        if (op == RealOp::input)
            values.push_back({.slope = WideReal{a < slot::variables + smooth ? 1.0 : 0.0}});
        else if (op == RealOp::column)
            values.push_back({columns[a]});
        else if (operand_count(op) == 0)
            values.push_back({WideReal{op == RealOp::uniform ? compiled.uniforms[a] : literal}});
        else
            values.push_back(encloser.apply(op, values[a], values[b], values[c]));
    }

    StepReach reach{WideReal{1.0}};
    // The first output is the test.
    for (int place = -1; const int output : compiled.remainder.outputs) {
        const Enclosure& remainder = values[output];
        if (!is_number(remainder.value + remainder.curve) || remainder.slope.mantissa != 0)
            return {};
        reach.radius = std::min(reach.radius, remainder.reach);
        if (place >= 0 && place < smooth && remainder.curve.mantissa != 0) {
            const WideReal stretch = stretch_towards(place / 2, jacobian, smooth);
            if (stretch.mantissa == 0)
                return {};
            reach.bend = max(reach.bend, remainder.curve / stretch);
        }
        ++place;
    }
    return reach;
}

}  // namespace

StepReach step_reach(const Compiled& compiled, std::span<const WideReal> columns,
                     std::span<const WideReal> jacobian, double share) {
    if (!std::ranges::all_of(jacobian, is_number))
        return {};
    // The second order alone gives a first bound, within which the higher orders can be bounded too.
    const WideReal first = reach_within({}, compiled, columns, jacobian).linear(share);
    if (first.mantissa == 0)
        return {};
    const StepReach reach = reach_within(first, compiled, columns, jacobian);
    return {std::min(first, reach.linear(share)), reach.bend};
}

}  // namespace fathom::typed
