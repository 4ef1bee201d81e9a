#include "render/colour/monotone_curve.hpp"

#include <algorithm>
#include <utility>

namespace fathom {

MonotoneCurve::MonotoneCurve(std::vector<Knot> knots) : knots_{std::move(knots)}, slopes_(knots_.size()) {
    const auto chord = [&](std::size_t i) {
        const float width = knots_[i + 1].x - knots_[i].x;
        return width > 0 ? (knots_[i + 1].y - knots_[i].y) / width : 0;
    };
    slopes_.front() = chord(0);
    for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
        // The harmonic mean is at most twice the gentler chord, and overshooting takes three times.
        const float before = chord(i - 1);
        const float after = chord(i);
        slopes_[i] = before * after > 0 ? 2 * before * after / (before + after) : 0;
    }
}

float MonotoneCurve::operator()(float x) const {
    const auto next = std::ranges::upper_bound(knots_, x, {}, &Knot::x);
    if (next == knots_.begin()) {
        return next->y;
    }
    if (next == knots_.end()) {
        return knots_.back().y;
    }
    const auto i = static_cast<std::size_t>(next - knots_.begin()) - 1;
    const float width = next->x - knots_[i].x;
    const float t = (x - knots_[i].x) / width;
    const float u = 1 - t;
    return knots_[i].y + (next->y - knots_[i].y) * t * t * (3 - 2 * t) +
           width * t * u * (slopes_[i] * u - slopes_[i + 1] * t);
}

}  // namespace fathom
