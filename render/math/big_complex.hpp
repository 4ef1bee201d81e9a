#pragma once

#include "render/math/decimal.hpp"

namespace fathom {

// A complex number in MPFR, for work outside inner loops. A result has the precision of the finer operand.
struct BigComplex {
    BigFloat re;
    BigFloat im;

    BigComplex(BigFloat real, BigFloat imaginary) : re{std::move(real)}, im{std::move(imaginary)} {}
    BigComplex(const DecimalComplex& z, mpfr_prec_t bits) : re{z.re.to_big(bits)}, im{z.im.to_big(bits)} {}
    explicit BigComplex(const WideComplex& z) : re{z.re}, im{z.im} {}

    [[nodiscard]] BigComplex with_precision(mpfr_prec_t bits) const;
    [[nodiscard]] WideComplex to_wide() const { return {re.to_wide(), im.to_wide()}; }
};

[[nodiscard]] BigComplex operator+(const BigComplex& a, const BigComplex& b);
[[nodiscard]] BigComplex operator-(const BigComplex& a, const BigComplex& b);
[[nodiscard]] BigComplex operator*(const BigComplex& a, const BigComplex& b);
[[nodiscard]] BigComplex operator/(const BigComplex& a, const BigComplex& b);

// z·2ⁿ
[[nodiscard]] BigComplex scale(BigComplex z, int n);

}  // namespace fathom
