#pragma once

#include "render/fractal/orbit/fixed_orbit.hpp"

namespace fathom {

// z² + c in MPFR, at the precision of c.
inline BigComplex plain_step(const BigComplex& z, const BigComplex& c) {
    BigComplex next = c;
    mpfr_fmms(next.re, z.re, z.re, z.im, z.im, MPFR_RNDN);
    mpfr_add(next.re, next.re, c.re, MPFR_RNDN);
    mpfr_mul(next.im, z.re, z.im, MPFR_RNDN);
    mpfr_mul_2ui(next.im, next.im, 1, MPFR_RNDN);
    mpfr_add(next.im, next.im, c.im, MPFR_RNDN);
    return next;
}

inline WideComplex rounded(const BigComplex& z) {
    return {z.re.to_wide(), z.im.to_wide()};
}

inline WideReal distance(BigComplex a, const BigComplex& b) {
    mpfr_sub(a.re, a.re, b.re, MPFR_RNDN);
    mpfr_sub(a.im, a.im, b.im, MPFR_RNDN);
    return max_norm(rounded(a));
}

inline DecimalComplex point(std::string_view re, std::string_view im) {
    return {Decimal::parse(re), Decimal::parse(im)};
}

}  // namespace fathom
