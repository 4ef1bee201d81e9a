#include "render/reference/orbit/fixed_complex.hpp"

#include <algorithm>
#include <random>

namespace fathom {
namespace {

void multiply_with_gmp(const DigitProduct& product) {
    const auto joined = [](Digits z, int first, int last) {
        const auto size = static_cast<std::size_t>(last - first);
        Complex<mpz_class> whole;
        join_digits({z.re + first, size}, whole.re);
        join_digits({z.im + first, size}, whole.im);
        return whole;
    };
    const int a_last = std::min(product.a_last, product.last);
    const int a_first = std::min(product.a_first, a_last - 1);
    const Complex<mpz_class> a =
        a_first == product.a_first ? joined(product.a, a_first, a_last) : Complex<mpz_class>{};
    const Complex<mpz_class> b = joined(product.b, 0, product.last - a_first);
    const Complex<mpz_class> c = joined(product.c, product.first, product.last);

    const int dropped = a_last - 1 - a_first;
    std::vector<std::int64_t> digits(product.last - product.first);
    const auto store = [&](const mpz_class& factors, const mpz_class& addend, double* row) {
        split_digits(factors + (addend << static_cast<mp_bitcnt_t>(dropped) * digit_bits), dropped, digits);
        std::ranges::copy(digits, row + product.first);
    };
    store(a.re * b.re - a.im * b.im, c.re, product.to.re);
    store(a.re * b.im + a.im * b.re, c.im, product.to.im);
}

int products_for(int power) {
    const auto bits = static_cast<unsigned>(power);
    return static_cast<int>(std::bit_width(bits)) + std::popcount(bits) - 2;
}

}  // namespace

FixedComplex::FixedComplex(const BigComplex& z, int size) : FixedComplex{size} {
    std::vector<std::int64_t> digits(size);
    to_digits(z.re, digits);
    std::ranges::copy(digits, writable().re);
    to_digits(z.im, digits);
    std::ranges::copy(digits, writable().im);
}

void FixedComplex::reset(int size) {
    size_ = size;
    rows_.assign(2 * static_cast<std::size_t>(margin + size), 0);
}

void FixedComplex::assign(Digits z, int known, int size) {
    reset(size);
    std::copy_n(z.re, std::min(known, size), writable().re);
    std::copy_n(z.im, std::min(known, size), writable().im);
}

BigComplex FixedComplex::value() const {
    return {from_digits(rows().re), from_digits(rows().im)};
}

FixedComplex random_digits(int size) {
    std::mt19937_64 random{static_cast<std::uint64_t>(size)};
    FixedComplex c{size};
    for (double* part : {c.writable().re, c.writable().im})
        for (int k = 1; k < size; ++k)
            part[k] =
                static_cast<double>(digit_of(static_cast<std::int64_t>(random() >> 8U)) >> (k == 1 ? 2 : 0));
    return c;
}

void multiply_add(const DigitProduct& product, const VectorStep& vectors) {
    static_assert(fewest_digits_of_transformed_square <= VectorStep::max_digits);
    if (vectors.lanes == 0)
        multiply_with_gmp(product);
    else if (std::min(product.a_last, product.last) - product.a_first >= fewest_digits_of_transformed_product)
        transform_product(product);
    else
        vectors.run_product(product);
}

FixedPower::FixedPower(int power, int most_digits, VectorStep vectors)
    : power_{power}, vectors_{vectors}, zero_{most_digits}, partial_{zero_, zero_} {}

std::int64_t FixedPower::cost(int power, int size) {
    return products_for(power) * product_cost(size);
}

void FixedPower::raise(Digits z, Digits c, WritableDigits to, int size) {
    Digits result = z;
    int left = products_for(power_);
    const auto multiply_by = [&](Digits factor) {
        FixedComplex& partial = partial_[--left % 2];
        multiply_add({result, 0, size, factor, left == 0 ? c : zero_.digits(),
                      left == 0 ? to : partial.writable(), 0, size},
                     vectors_);
        result = partial.digits();
    };
    for (unsigned bit = std::bit_floor(static_cast<unsigned>(power_)) / 2; bit > 0; bit /= 2) {
        multiply_by(result);
        if ((power_ & bit) != 0)
            multiply_by(z);
    }
}

}  // namespace fathom
