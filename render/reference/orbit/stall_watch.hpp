#pragma once

#include "render/reference/orbit/tapered_orbit.hpp"

namespace fathom {

// Tells when an orbit of a Julia set is going nowhere. In a Siegel disc or a parabolic basin it neither
// escapes, nor spreads its view, nor is attracted fast enough to tell, and so would never end.
class StallWatch {
public:
    StallWatch(const DecimalComplex& c, int power) : c_{c.to_doubles()}, power_{power} {}

    // After each move, and so much work in all, in steps.
    [[nodiscard]] bool has_stalled(const TaperedOrbit& orbit, const Stride* stride, std::int64_t work);

private:
    [[nodiscard]] bool critical_orbit_escapes() const;

    Complex<double> c_;
    int power_;
    bool is_in_gate_ = false;

    // The gain is ∏|f′(Z)|². It is judged over stretches, each as long as all before it.
    WideReal gain_{1.0};
    std::int64_t stretch_end_ = std::int64_t{1} << 18;
    WideReal earlier_peak_;  // of the stretch before
    WideReal peak_;
    int lowest_exponent_ = 0;
    int greatest_rise_ = 0;  // of the exponent
};

}  // namespace fathom
