#pragma once

#include <vector>

namespace fathom {

// A smooth curve through given points that never overshoots them (Fritsch and Butland's cubic). The eye sees
// a bright or dark line wherever a gradient's slope jumps, so straight segments will not do.
class MonotoneCurve {
public:
    struct Knot {
        float x = 0;
        float y = 0;
    };

    // At least two knots, sorted by x. Knots at the same x make a step.
    explicit MonotoneCurve(std::vector<Knot> knots);

    // Constant beyond the first and last knots.
    [[nodiscard]] float operator()(float x) const;

private:
    std::vector<Knot> knots_;
    std::vector<float> slopes_;
};

}  // namespace fathom
