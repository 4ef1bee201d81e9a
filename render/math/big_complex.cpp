#include "render/math/big_complex.hpp"

#include <algorithm>

namespace fathom {
namespace {

BigComplex room_for_result(const BigComplex& a, const BigComplex& b) {
    const BigFloat zero{std::max(mpfr_get_prec(a.re), mpfr_get_prec(b.re))};
    return {zero, zero};
}

}  // namespace

BigComplex BigComplex::with_precision(mpfr_prec_t bits) const {
    BigComplex result = *this;
    mpfr_prec_round(result.re, bits, MPFR_RNDN);
    mpfr_prec_round(result.im, bits, MPFR_RNDN);
    return result;
}

BigComplex operator+(const BigComplex& a, const BigComplex& b) {
    BigComplex sum = room_for_result(a, b);
    mpfr_add(sum.re, a.re, b.re, MPFR_RNDN);
    mpfr_add(sum.im, a.im, b.im, MPFR_RNDN);
    return sum;
}

BigComplex operator-(const BigComplex& a, const BigComplex& b) {
    BigComplex difference = room_for_result(a, b);
    mpfr_sub(difference.re, a.re, b.re, MPFR_RNDN);
    mpfr_sub(difference.im, a.im, b.im, MPFR_RNDN);
    return difference;
}

BigComplex operator*(const BigComplex& a, const BigComplex& b) {
    BigComplex product = room_for_result(a, b);
    mpfr_fmms(product.re, a.re, b.re, a.im, b.im, MPFR_RNDN);
    mpfr_fmma(product.im, a.re, b.im, a.im, b.re, MPFR_RNDN);
    return product;
}

BigComplex operator/(const BigComplex& a, const BigComplex& b) {
    BigComplex conjugate = b;
    mpfr_neg(conjugate.im, b.im, MPFR_RNDN);
    BigComplex quotient = a * conjugate;
    BigFloat norm = quotient.re;
    mpfr_fmma(norm, b.re, b.re, b.im, b.im, MPFR_RNDN);
    mpfr_div(quotient.re, quotient.re, norm, MPFR_RNDN);
    mpfr_div(quotient.im, quotient.im, norm, MPFR_RNDN);
    return quotient;
}

BigComplex scale(BigComplex z, int n) {
    mpfr_mul_2si(z.re, z.re, n, MPFR_RNDN);
    mpfr_mul_2si(z.im, z.im, n, MPFR_RNDN);
    return z;
}

}  // namespace fathom
