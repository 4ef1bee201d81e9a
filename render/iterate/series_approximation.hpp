#pragma once

#include "render/math/complex.hpp"

namespace fathom {

// A narrow view's orbits stay close together for a long time. Until they part, z is a smooth function of c,
// and its Taylor series takes every sample there at once.
template <class Real>
struct SeriesApproximation {
    static constexpr int degree = 12;

    int iteration = 1;  // whose z the series gives; 1 means that there is none
    Real inverse_radius{};
    Complex<Real> terms[degree + 1];  // in powers of (c − centre) / radius

    HOST_DEVICE Complex<Real> value_at(const Complex<Real>& from_centre) const {
        const Complex<Real> offset = from_centre * inverse_radius;
        Complex<Real> z = terms[degree];
        FATHOM_UNROLL
        for (int power = degree - 1; power >= 0; --power)
            z = multiply_add(z, offset, terms[power]);
        return z;
    }

    // dz/dc there, by Horner's rule for a derivative. Multiplying each term by its power would do too, but a
    // GPU's compiler then keeps all those products in registers for as long as the kernel runs.
    HOST_DEVICE Complex<Real> slope_at(const Complex<Real>& from_centre) const {
        const Complex<Real> offset = from_centre * inverse_radius;
        Complex<Real> z = terms[degree];
        Complex<Real> slope = z;
        FATHOM_UNROLL
        for (int power = degree - 1; power >= 1; --power) {
            z = multiply_add(z, offset, terms[power]);
            slope = multiply_add(slope, offset, z);
        }
        return slope * inverse_radius;
    }
};

}  // namespace fathom
