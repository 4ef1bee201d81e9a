#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include <gmpxx.h>

#include "render/math/big_float.hpp"

namespace fathom {

// An exact decimal number of any length. Coordinates are kept this way so that what was typed is what is
// saved, and so that equal numbers compare equal however they were spelled.
class Decimal {
public:
    Decimal() = default;

    // The shortest decimal that reads back as `value`, which must be finite.
    explicit Decimal(double value);

    // Rounds `value`, which must be finite, to that many significant digits.
    Decimal(const BigFloat& value, std::size_t digits);
    Decimal(WideReal value, std::size_t digits) : Decimal{BigFloat{value}, digits} {}

    // Reads a number as people write it: with a decimal point or comma, a plus or Unicode minus sign, an
    // exponent such as e5 or ×10⁵, and digits in groups. Throws InputError, naming the cause.
    [[nodiscard]] static Decimal parse(std::string_view text);

    // Every digit, with a point for a separator, and with an exponent only when very large or small.
    [[nodiscard]] std::string to_string() const;
    [[nodiscard]] BigFloat to_big(mpfr_prec_t bits) const;
    [[nodiscard]] WideReal to_wide() const { return to_big(64).to_wide(); }
    [[nodiscard]] double to_double() const;

    // The nearest multiple of 10^place.
    [[nodiscard]] Decimal rounded(std::int64_t place) const;
    [[nodiscard]] int sign() const { return sgn(digits_); }
    [[nodiscard]] bool is_integer() const { return exponent_ >= 0; }

    Decimal operator-() const { return {-digits_, exponent_}; }
    friend Decimal operator+(const Decimal& a, const Decimal& b);
    friend Decimal operator-(const Decimal& a, const Decimal& b) { return a + -b; }
    friend Decimal operator*(const Decimal& a, const Decimal& b) {
        return {a.digits_ * b.digits_, a.exponent_ + b.exponent_};
    }
    friend bool operator==(const Decimal& a, const Decimal& b) {
        return a.exponent_ == b.exponent_ && a.digits_ == b.digits_;
    }
    friend std::strong_ordering operator<=>(const Decimal& a, const Decimal& b) {
        return (a - b).sign() <=> 0;
    }

private:
    Decimal(mpz_class digits, std::int64_t exponent);

    // The value is digits_ · 10^exponent_, and digits_ never ends in a zero.
    mpz_class digits_;
    std::int64_t exponent_ = 0;
};

// An exact point of the plane.
struct DecimalComplex {
    Decimal re;
    Decimal im;

    [[nodiscard]] Complex<double> to_doubles() const { return {re.to_double(), im.to_double()}; }
    bool operator==(const DecimalComplex&) const = default;
};

// to − from, subtracted exactly and then rounded.
[[nodiscard]] WideComplex displacement(const DecimalComplex& from, const DecimalComplex& to);

// Decimal::parse for a number that may run into the thousands, where "2,688" is refused as ambiguous.
[[nodiscard]] Decimal parse_magnitude(std::string_view text);

// The same for machine numbers, and of a whole number "10.000" is ambiguous too. They throw InputError unless
// low ≤ value ≤ high.
[[nodiscard]] double parse_real(std::string_view text, double low, double high);
[[nodiscard]] std::int64_t parse_integer(std::string_view text, std::int64_t low, std::int64_t high);

}  // namespace fathom
