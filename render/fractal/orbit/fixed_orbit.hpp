#pragma once

#include <vector>

#include "render/fractal/orbit/orbit.hpp"

namespace fathom {

// Z ← Z² + C from Z = 0, in fixed point, with a precision chosen anew at each step. Nothing is allocated
// after construction.
//
// A number is an array of limbs in two's complement, least significant first, with the binary point six bits
// below the top. A step at lower precision simply leaves the low limbs alone.
class FixedOrbit {
public:
    // No step may ask for more than `bits`. |C| must be at most 4.
    FixedOrbit(const BigFloat& re, const BigFloat& im, int bits);

    // One iteration, with an error below 2^-bits. |Z| must be at most 4 beforehand.
    void step(int bits);

    // Z, rounded to doubles.
    [[nodiscard]] OrbitPoint point() const;

private:
    using Limbs = std::vector<mp_limb_t>;

    [[nodiscard]] OrbitPoint tiny_point() const;

    Limbs x_, y_, cx_, cy_;
    Limbs scratch_;
};

}  // namespace fathom
