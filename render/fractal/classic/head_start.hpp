#pragma once

#include "render/math/complex.hpp"

namespace fathom {

// A narrow view's orbits stay close together for a long time. Until they part, z is a smooth function of c,
// and its Taylor series takes every sample there at once.
template <class Real>
struct HeadStart {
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
};

struct HeadStartRequest {
    Complex<double> centre;
    double radius = 0;     // no sample is farther from the centre
    double tolerance = 0;  // how far the series may move one
    double escape_radius = 0;
    double least_slope = 0;  // that |dz/dc| must have reached
};

// The longest that is right for the whole disc, or none if it would not pay. It takes well under a
// millisecond.
[[nodiscard]] HeadStart<double> find_head_start(const HeadStartRequest& request);

// Whether there is one, which is quicker to tell.
[[nodiscard]] bool has_head_start(const HeadStartRequest& request);

template <class Real>
[[nodiscard]] HeadStart<Real> head_start_cast(const HeadStart<double>& from) {
    HeadStart<Real> head{from.iteration, static_cast<Real>(from.inverse_radius)};
    for (int power = 0; power <= head.degree; ++power)
        head.terms[power] = complex_cast<Real>(from.terms[power]);
    return head;
}

}  // namespace fathom
