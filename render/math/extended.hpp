#pragma once

#include "render/math/complex.hpp"

namespace fathom {

// The exponent of zero: below that of any real value, yet far enough from overflow to add a few together.
inline constexpr int zero_exponent = -(1 << 28);

// mantissa · 2^exponent, with 1 ≤ |mantissa| < 2 or zero: the precision of `Real` at any depth.
template <class Real>
struct Extended {
    Real mantissa{};
    int exponent = zero_exponent;

    Extended() = default;

    // value · 2^power
    HOST_DEVICE explicit Extended(Real value, int power = 0) {
        const int shift = exponent_of(value);
        mantissa = scale(value, -shift);
        exponent = shift == exponent_of(Real{}) ? zero_exponent : max(power + shift, zero_exponent);
    }

    // Zero when too small for `Real`, and about its largest value when too large.
    HOST_DEVICE Real narrow() const { return scale(mantissa, exponent); }
};

template <class Real>
HOST_DEVICE Extended<Real> scale(Extended<Real> a, int n) {
    return Extended<Real>{a.mantissa, a.exponent + n};
}

template <class Real>
HOST_DEVICE Extended<Real> operator-(Extended<Real> a) {
    a.mantissa = -a.mantissa;
    return a;
}

template <class Real>
HOST_DEVICE Extended<Real> operator+(Extended<Real> a, Extended<Real> b) {
    const int top = max(a.exponent, b.exponent);
    return Extended<Real>{scale(a.mantissa, a.exponent - top) + scale(b.mantissa, b.exponent - top), top};
}

template <class Real>
HOST_DEVICE Extended<Real> operator-(Extended<Real> a, Extended<Real> b) {
    return a + -b;
}

template <class Real>
HOST_DEVICE Extended<Real> operator*(Extended<Real> a, Extended<Real> b) {
    return Extended<Real>{a.mantissa * b.mantissa, a.exponent + b.exponent};
}

template <class Real>
HOST_DEVICE Extended<Real> operator/(Extended<Real> a, Extended<Real> b) {
    return Extended<Real>{a.mantissa / b.mantissa, a.exponent - b.exponent};
}

template <class Real>
HOST_DEVICE Extended<Real> fma(Extended<Real> a, Extended<Real> b, Extended<Real> c) {
    return a * b + c;
}

template <class Real>
HOST_DEVICE bool operator<(Extended<Real> a, Extended<Real> b) {
    const int top = max(a.exponent, b.exponent);
    return scale(a.mantissa, a.exponent - top) < scale(b.mantissa, b.exponent - top);
}

template <class Real>
HOST_DEVICE bool operator>(Extended<Real> a, Extended<Real> b) {
    return b < a;
}

template <class Real>
HOST_DEVICE Extended<Real> abs(Extended<Real> a) {
    a.mantissa = abs(a.mantissa);
    return a;
}

template <class Real>
HOST_DEVICE Extended<Real> max(Extended<Real> a, Extended<Real> b) {
    return a < b ? b : a;
}

// What the host uses for sizes and offsets in the plane.
using WideReal = Extended<double>;
using WideComplex = Complex<WideReal>;

[[nodiscard]] inline double log2(WideReal a) {
    return std::log2(std::abs(a.mantissa)) + a.exponent;
}

// 2^power
[[nodiscard]] inline WideReal wide_exp2(double power) {
    const double whole = std::floor(power);
    return WideReal{std::exp2(power - whole), static_cast<int>(whole)};
}

[[nodiscard]] inline WideReal sqrt(WideReal a) {
    return WideReal{std::sqrt(scale(a.mantissa, a.exponent & 1)), a.exponent >> 1};
}

[[nodiscard]] inline WideReal modulus(const WideComplex& z) {
    return sqrt(norm(z));
}

}  // namespace fathom
