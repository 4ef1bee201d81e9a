// Complex numbers over any real type. This text has no include guard or namespace: complex.hpp includes it
// for plain numbers, and the CPU back end once more for each SIMD instruction set.

template <class Real>
struct Complex {
    Real re{};
    Real im{};
};

template <class Real>
HOST_DEVICE Complex<Real> operator+(const Complex<Real>& a, const Complex<Real>& b) {
    return {a.re + b.re, a.im + b.im};
}

template <class Real>
HOST_DEVICE Complex<Real> operator-(const Complex<Real>& a, const Complex<Real>& b) {
    return {a.re - b.re, a.im - b.im};
}

template <class Real>
HOST_DEVICE Complex<Real> operator*(const Complex<Real>& a, const Real& factor) {
    return {a.re * factor, a.im * factor};
}

template <class Real>
HOST_DEVICE Complex<Real> operator*(const Complex<Real>& a, const Complex<Real>& b) {
    return {fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re)};
}

// a·b + c in four fused operations.
template <class Real>
HOST_DEVICE Complex<Real> multiply_add(const Complex<Real>& a, const Complex<Real>& b,
                                       const Complex<Real>& c) {
    return {fma(a.re, b.re, fma(-a.im, b.im, c.re)), fma(a.re, b.im, fma(a.im, b.re, c.im))};
}

// |z|²
template <class Real>
HOST_DEVICE Real norm(const Complex<Real>& z) {
    return fma(z.re, z.re, z.im * z.im);
}

// max(|re|, |im|): within √2 of |z|, and it cannot overflow or underflow.
template <class Real>
HOST_DEVICE Real max_norm(const Complex<Real>& z) {
    return max(abs(z.re), abs(z.im));
}

template <class Real, class Exponent>
HOST_DEVICE Complex<Real> scale(const Complex<Real>& z, const Exponent& exponent) {
    return {scale(z.re, exponent), scale(z.im, exponent)};
}

// Overwrites the lanes of `target` that `mask` picks.
template <class Mask, class Real>
HOST_DEVICE void assign(const Mask& mask, Complex<Real>& target, const Complex<Real>& value) {
    target = {select(mask, value.re, target.re), select(mask, value.im, target.im)};
}
