#include "render/math/decimal.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/core.h>

namespace fathom {
namespace {

mpz_class power_of_ten(std::int64_t exponent) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(exponent));
    return power;
}

}  // namespace

Decimal::Decimal(mpz_class digits, std::int64_t exponent) : digits_{std::move(digits)} {
    if (digits_ != 0) {
        const auto zeros = mpz_remove(digits_.get_mpz_t(), digits_.get_mpz_t(), mpz_class{10}.get_mpz_t());
        exponent_ = exponent + static_cast<std::int64_t>(zeros);
    }
}

Decimal::Decimal(double value) : Decimal{parse(fmt::format("{}", value))} {}

Decimal::Decimal(const BigFloat& value, std::size_t digits) {
    std::string text(digits + 8, '\0');  // room for a sign and the terminator
    mpfr_exp_t point = 0;
    mpfr_get_str(text.data(), &point, 10, digits, value, MPFR_RNDN);
    text.resize(std::strlen(text.c_str()));
    *this = {mpz_class{text, 10}, point - static_cast<std::int64_t>(digits)};
}

std::string Decimal::to_string() const {
    std::string text = mpz_class{::abs(digits_)}.get_str();
    const std::int64_t whole_digits = std::ssize(text) + exponent_;
    if (whole_digits > 12 || whole_digits < -8) {
        if (text.size() > 1)
            text.insert(1, 1, '.');
        text += fmt::format("e{}", whole_digits - 1);
    } else if (exponent_ >= 0) {
        text.append(exponent_, '0');
    } else if (whole_digits > 0) {
        text.insert(whole_digits, 1, '.');
    } else {
        text = fmt::format("0.{}{}", std::string(-whole_digits, '0'), text);
    }
    return fmt::format("{}{}", sign() < 0 ? "-" : "", text);
}

BigFloat Decimal::to_big(mpfr_prec_t bits) const {
    constexpr mpfr_prec_t guard_bits = 64;
    BigFloat digits{bits + guard_bits};
    BigFloat power{bits + guard_bits};
    BigFloat result{bits};
    mpfr_set_z(digits, digits_.get_mpz_t(), MPFR_RNDN);
    mpfr_ui_pow_ui(power, 10, static_cast<unsigned long>(std::abs(exponent_)), MPFR_RNDN);
    (exponent_ < 0 ? mpfr_div : mpfr_mul)(result, digits, power, MPFR_RNDN);
    return result;
}

double Decimal::to_double() const {
    return mpfr_get_d(to_big(53), MPFR_RNDN);
}

Decimal Decimal::rounded(std::int64_t place) const {
    if (exponent_ >= place)
        return *this;
    const mpz_class unit = power_of_ten(place - exponent_);
    return {(digits_ + sign() * (unit / 2)) / unit, place};
}

Decimal operator+(const Decimal& a, const Decimal& b) {
    if (a.sign() == 0 || b.sign() == 0)
        return a.sign() == 0 ? b : a;
    const std::int64_t place = std::min(a.exponent_, b.exponent_);
    return {a.digits_ * power_of_ten(a.exponent_ - place) + b.digits_ * power_of_ten(b.exponent_ - place),
            place};
}

WideComplex displacement(const DecimalComplex& from, const DecimalComplex& to) {
    return {(to.re - from.re).to_wide(), (to.im - from.im).to_wide()};
}

}  // namespace fathom
