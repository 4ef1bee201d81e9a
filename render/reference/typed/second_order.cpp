#include "render/reference/typed/second_order.hpp"

#include <algorithm>

#include "render/math/matrix2.hpp"

namespace fathom::typed {
namespace {

constexpr std::size_t terms_of_a_part = 3;

Matrix2<WideReal> a_of(std::span<const WideReal> map) {
    return {map[0], map[1], map[4], map[5]};
}

}  // namespace

SecondOrder::SecondOrder(const Compiled& compiled, std::span<const WideReal> columns,
                         const StepReach& reach) {
    if (compiled.shape.smooth != 2 || reach.radius.mantissa == 0)
        return;
    // The remainder is free of cancellation, so at offsets this small it is its second order alone.
    const WideReal tiny = scale(reach.radius, -64);
    const auto remainder_at = [&](double x, double y) {
        std::array<WideReal, slot::variables + most_tracked_reals> inputs{};
        std::array<WideReal, 1 + most_tracked_reals> outputs{};  // the first is the test
        inputs[slot::variables] = tiny * WideReal{x};
        inputs[slot::variables + 1] = tiny * WideReal{y};
        interpret(compiled.remainder, compiled.uniforms.data(), columns.data(), inputs.data(),
                  outputs.data());
        return std::array{outputs[1] / (tiny * tiny), outputs[2] / (tiny * tiny)};
    };
    const auto along_x = remainder_at(1, 0);
    const auto along_y = remainder_at(0, 1);
    const auto diagonal = remainder_at(1, 1);
    const auto mixed = [&](int part) { return diagonal[part] - along_x[part] - along_y[part]; };
    const std::array terms{along_x[0], mixed(0), along_y[0], along_x[1], mixed(1), along_y[1]};
    if (!std::ranges::all_of(terms, is_number))
        return;
    terms_ = terms;
    radius_ = reach.radius;
    second_ = reach.bend;
    third_ = reach.bend / reach.radius;  // Cauchy's estimate
}

SecondOrder SecondOrder::then(std::span<const WideReal> own_map, WideReal gain, const SecondOrder& next,
                              std::span<const WideReal> next_map) const {
    SecondOrder both;
    if (radius_.mantissa == 0 || next.radius_.mantissa == 0 || gain.mantissa == 0)
        return both;
    const auto [a, b, c, d] = a_of(own_map);
    const Matrix2<WideReal> after = a_of(next_map);
    for (std::size_t first = 0; first < terms_.size(); first += terms_of_a_part) {
        const WideReal xx = next.terms_[first];
        const WideReal xy = next.terms_[first + 1];
        const WideReal yy = next.terms_[first + 2];
        const std::array of_next{xx * a * a + xy * a * c + yy * c * c,
                                 scale(xx * a * b + yy * c * d, 1) + xy * (a * d + b * c),
                                 xx * b * b + xy * b * d + yy * d * d};
        const auto [of_re, of_im] = first == 0 ? std::pair{after.a, after.b} : std::pair{after.c, after.d};
        for (std::size_t term = 0; term < terms_of_a_part; ++term)
            both.terms_[first + term] =
                of_next[term] + of_re * terms_[term] + of_im * terms_[terms_of_a_part + term];
    }
    // As for a linear map, an eighth of what the next allows is left to c.
    both.radius_ = std::min(radius_, next.radius_ * WideReal{0.875} / gain);
    both.second_ = second_ + gain * next.second_;
    both.third_ = third_ + gain * (scale(second_ * next.second_, 1) + gain * next.third_);
    return both;
}

WideReal SecondOrder::reach(double error) const {
    return third_.mantissa == 0 ? radius_ : std::min(radius_, sqrt(WideReal{error} / third_));
}

}  // namespace fathom::typed
