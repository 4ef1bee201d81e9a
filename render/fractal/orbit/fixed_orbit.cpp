#include "render/fractal/orbit/fixed_orbit.hpp"

#include <algorithm>

namespace fathom {
namespace {

constexpr int integer_bits = 6;

int limbs_for(int bits) {
    return std::max(2, (bits + integer_bits + 10 + 63) / 64);
}

std::vector<mp_limb_t> to_fixed(BigFloat value, int limbs) {
    mpfr_mul_2si(value, value, 64L * limbs - integer_bits, MPFR_RNDN);
    mpz_class whole;
    mpfr_get_z(whole.get_mpz_t(), value, MPFR_RNDN);
    std::vector<mp_limb_t> fixed(limbs);
    std::copy_n(mpz_limbs_read(whole.get_mpz_t()), mpz_size(whole.get_mpz_t()), fixed.begin());
    if (whole < 0)
        mpn_neg(fixed.data(), fixed.data(), limbs);
    return fixed;
}

bool take_sign(mp_limb_t* a, int n) {
    const bool negative = static_cast<std::int64_t>(a[n - 1]) < 0;
    if (negative)
        mpn_neg(a, a, n);
    return negative;
}

WideReal to_wide(const std::vector<mp_limb_t>& a) {
    const auto sign = static_cast<mp_limb_t>(static_cast<std::int64_t>(a.back()) >> 63);
    auto top = static_cast<int>(a.size()) - 1;
    while (top > 1 && a[top] == sign)
        --top;
    const double size = static_cast<double>(a[top] ^ sign) + static_cast<double>(a[top - 1] ^ sign) * 0x1p-64;
    return WideReal{sign != 0 ? -size : size, 64 * (top - static_cast<int>(a.size())) + integer_bits};
}

}  // namespace

FixedOrbit::FixedOrbit(const BigFloat& re, const BigFloat& im, int bits)
    : x_(limbs_for(bits)), y_(x_), cx_{to_fixed(re, limbs_for(bits))}, cy_{to_fixed(im, limbs_for(bits))},
      scratch_(4 * x_.size()) {}

void FixedOrbit::step(int bits) {
    const int n = limbs_for(bits);
    const std::size_t low = x_.size() - n;
    mp_limb_t* x = &x_[low];
    mp_limb_t* y = &y_[low];
    mp_limb_t* sum = scratch_.data();
    mp_limb_t* difference = sum + n;
    mp_limb_t* product = difference + n;
    const auto multiply_add = [&](mp_limb_t* out, mp_limb_t* a, mp_limb_t* b, int shift, const mp_limb_t* c) {
        const bool negative = take_sign(a, n) != take_sign(b, n);
        mpn_mul_n(product, a, b, n);
        mpn_lshift(product + n - 1, product + n - 1, n + 1, shift);
        (negative ? mpn_sub_n : mpn_add_n)(out, c, product + n, n);
    };
    mpn_add_n(sum, x, y, n);
    mpn_sub_n(difference, x, y, n);
    multiply_add(y, x, y, integer_bits + 1, &cy_[low]);
    multiply_add(x, sum, difference, integer_bits, &cx_[low]);
}

OrbitPoint FixedOrbit::point() const {
    const WideComplex z{to_wide(x_), to_wide(y_)};
    const int top = std::max(z.re.exponent, z.im.exponent);
    const int exponent = top >= -300 ? 0 : top;
    return {{scale(z.re.mantissa, z.re.exponent - exponent), scale(z.im.mantissa, z.im.exponent - exponent)},
            exponent};
}

}  // namespace fathom
