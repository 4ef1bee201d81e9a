#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "render/base/errors.hpp"
#include "render/base/limits.hpp"
#include "render/base/text.hpp"
#include "render/math/decimal.hpp"

namespace fathom {
namespace {

// Rewrites the many ways to spell a number into the one that C uses.
std::string plain_spelling(std::string_view text) {
    constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"\u2212", "-"},
        {"\u2013", "-"},
        {",", "."},
        {"E", "e"},
        {"_", ""},
        {" ", ""},
        {"\t", ""},
        {"\r", ""},
        {"\n", ""},
        {"\u00a0", ""},
        {"\u202f", ""},
    });
    std::string plain;
    while (!text.empty()) {
        const auto* found =
            std::ranges::find_if(spellings, [&](const auto& entry) { return text.starts_with(entry.first); });
        plain += found == spellings.end() ? text.substr(0, 1) : found->second;
        text.remove_prefix(found == spellings.end() ? 1 : found->first.size());
    }
    return plain;
}

bool take(std::string_view& text, char wanted) {
    const bool found = text.starts_with(wanted);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

int take_sign(std::string_view& text) {
    return !take(text, '+') && take(text, '-') ? -1 : 1;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

[[noreturn]] void refuse(std::string_view text, std::string_view reason) {
    throw InputError{fmt::format("'{}' {}", excerpt(text), reason)};
}

}  // namespace

Decimal Decimal::parse(std::string_view text) {
    const auto too_long = fmt::format("has more than {} digits", limits::max_digits);
    if (text.size() > 4 * limits::max_digits)
        refuse(text, too_long);
    const std::string plain = plain_spelling(text);
    if (plain.empty())
        throw InputError{"a number is needed, but the value is empty"};

    std::string_view rest = plain;
    const int sign = take_sign(rest);
    std::string digits{take_digits(rest)};
    const std::string_view fraction = take(rest, '.') ? take_digits(rest) : "";
    digits += fraction;
    const bool has_exponent = take(rest, 'e');
    const int exponent_sign = has_exponent ? take_sign(rest) : 1;
    const std::string_view exponent_digits = take_digits(rest);
    if (rest.starts_with('.'))
        refuse(text, "has more than one point or comma; leave out thousands separators");
    if (digits.empty() || !rest.empty() || (has_exponent && exponent_digits.empty()))
        refuse(text, "is not a number");
    if (digits.size() > limits::max_digits)
        refuse(text, too_long);

    std::int64_t exponent = 0;
    for (const char digit : exponent_digits) {
        exponent = 10 * exponent + (digit - '0');
        if (exponent > limits::max_decimal_exponent)
            refuse(text, fmt::format("has an exponent beyond {}", limits::max_decimal_exponent));
    }
    return {sign * mpz_class{digits, 10}, exponent_sign * exponent - std::ssize(fraction)};
}

double parse_real(std::string_view text, double low, double high) {
    const double value = Decimal::parse(text).to_double();
    if (value < low || value > high)
        refuse(text, fmt::format("is not between {} and {}", low, high));
    return value;
}

std::int64_t parse_integer(std::string_view text, std::int64_t low, std::int64_t high) {
    // "1,000" is a thousand to some and one to others.
    if (const auto comma = text.find(','); comma != std::string_view::npos && text.size() == comma + 4)
        refuse(text, "is ambiguous; write it without the comma");
    const Decimal value = Decimal::parse(text);
    if (!value.is_integer())
        refuse(text, "is not a whole number");
    const BigFloat exact = value.to_big(128);
    if (mpfr_fits_slong_p(exact, MPFR_RNDN) != 0) {
        const std::int64_t whole = mpfr_get_si(exact, MPFR_RNDN);
        if (whole >= low && whole <= high)
            return whole;
    }
    refuse(text, fmt::format("is not between {} and {}", low, high));
}

}  // namespace fathom
