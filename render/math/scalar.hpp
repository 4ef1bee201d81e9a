#pragma once

// The vocabulary of code that is written once for plain numbers and for SIMD lanes. These are the plain
// versions: a mask is a bool, so `if (any(mask))` is an ordinary branch and the selects inside it fold away.

#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>

#include "render/base/portable.hpp"

namespace fathom {

template <class T>
concept Arithmetic = std::integral<T> || std::floating_point<T>;

// The types that go with a number type: a whole number, and a real for estimates.
template <class Real>
struct Companions {
    using Int = int;
    using Rough = float;
};

template <class Real>
using IntFor = typename Companions<Real>::Int;

template <class Real>
using RoughFor = typename Companions<Real>::Rough;

template <class To, class From>
HOST_DEVICE To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

HOST_DEVICE bool any(bool mask) {
    return mask;
}

template <class T>
HOST_DEVICE T select(bool mask, T yes, T no) {
    return mask ? yes : no;
}

// A table's entry, or one member of it. SIMD lanes each fetch their own.
template <class Entry>
HOST_DEVICE Entry fetch(const Entry* table, int index) {
    return table[index];
}

template <class Entry, class Member>
HOST_DEVICE Member fetch(const Entry* table, int index, Member Entry::* member) {
    return table[index].*member;
}

template <Arithmetic T>
HOST_DEVICE T max(T a, T b) {
#ifdef __CUDA_ARCH__
    return ::max(a, b);
#else
    return a > b ? a : b;
#endif
}

template <Arithmetic T>
HOST_DEVICE T min(T a, T b) {
#ifdef __CUDA_ARCH__
    return ::min(a, b);
#else
    return a < b ? a : b;
#endif
}

template <Arithmetic T>
HOST_DEVICE T abs(T x) {
    return std::abs(x);
}

// a·b + c with one rounding.
template <std::floating_point T>
HOST_DEVICE T fma(T a, T b, T c) {
    return std::fma(a, b, c);
}

template <class Real>
HOST_DEVICE Real twice(Real x) {
    return x + x;
}

#ifdef __CUDA_ARCH__
// Adding one to the exponent keeps the double-precision units, a GPU's bottleneck, free. It turns zero into
// 2⁻¹⁰²² and infinity into zero, which a caller must be able to bear.
__device__ __forceinline__ double twice(double x) {
    return __hiloint2double(__double2hiint(x) + (1 << 20), __double2loint(x));
}
#endif

// ⌊log₂|x|⌋ from the exponent bits; zero and subnormal numbers give one less than any normal number.
HOST_DEVICE int exponent_of(float x) {
    return static_cast<int>(bit_cast<std::uint32_t>(x) >> 23U & 0xffU) - 127;
}

HOST_DEVICE int exponent_of(double x) {
    return static_cast<int>(bit_cast<std::uint64_t>(x) >> 52U & 0x7ffU) - 1023;
}

// x·2ⁿ. The factor, not the product, is kept in range: it becomes zero when too small, and stops at the
// largest power of two.
HOST_DEVICE float scale(float x, int n) {
    return x * bit_cast<float>(static_cast<std::uint32_t>(min(max(n + 127, 0), 254)) << 23U);
}

HOST_DEVICE double scale(double x, int n) {
    return x * bit_cast<double>(static_cast<std::uint64_t>(min(max(n + 1023, 0), 2046)) << 52U);
}

}  // namespace fathom
