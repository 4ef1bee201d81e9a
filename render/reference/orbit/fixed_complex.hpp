#pragma once

#include <array>
#include <vector>

#include "render/math/big_complex.hpp"
#include "render/reference/orbit/vector_step.hpp"
#include "render/reference/transform/transform_product.hpp"

namespace fathom {

// Owns the digits of a complex number, with the zeros in front that vector products read.
class FixedComplex {
public:
    explicit FixedComplex(int size) { reset(size); }
    FixedComplex(const BigComplex& z, int size);

    // The `known` digits of z, cut short or followed by zeros.
    FixedComplex(Digits z, int known, int size) { assign(z, known, size); }

    // These do what the constructors do, in the memory that it has.
    void reset(int size);
    void assign(Digits z, int known, int size);

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] Digits digits() const { return {&rows_[margin], &rows_[2 * margin + size_]}; }
    [[nodiscard]] WritableDigits writable() { return {&rows_[margin], &rows_[2 * margin + size_]}; }
    [[nodiscard]] Complex<std::span<const double>> rows() const {
        return {{digits().re, static_cast<std::size_t>(size_)},
                {digits().im, static_cast<std::size_t>(size_)}};
    }
    [[nodiscard]] Complex<std::span<double>> rows() {
        return {{writable().re, static_cast<std::size_t>(size_)},
                {writable().im, static_cast<std::size_t>(size_)}};
    }
    [[nodiscard]] BigComplex value() const;

private:
    static constexpr int margin = VectorStep::max_lanes;

    int size_ = 0;
    std::vector<double> rows_;
};

// A point of the main cardioid with all its digits in use, the same for each size.
[[nodiscard]] FixedComplex random_digits(int size);

// By the vector units, or by GMP where they cannot.
void multiply_add(const DigitProduct& product, const VectorStep& vectors);

// Roughly how long that takes with so many digits in use, in nanoseconds.
[[nodiscard]] constexpr std::int64_t product_cost(std::int64_t digits) {
    return digits < fewest_digits_of_transformed_product ? 20 + 2 * digits * digits / 9
                                                         : 3 * transform_square_cost(digits) / 2;
}

// z^power + c, by squaring and multiplying.
class FixedPower {
public:
    FixedPower(int power, int most_digits, VectorStep vectors);

    // How far the later factors can magnify the error of the first product, for |z| ≤ 4.
    [[nodiscard]] static int lost_bits(int power) { return 3 * (power - 2); }
    [[nodiscard]] static std::int64_t cost(int power, int size);

    void raise(Digits z, Digits c, WritableDigits to, int size);

private:
    int power_;
    VectorStep vectors_;
    FixedComplex zero_;
    std::array<FixedComplex, 2> partial_;
};

}  // namespace fathom
