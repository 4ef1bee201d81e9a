#include "render/reference/orbit/fixed_orbit.hpp"

#include <algorithm>
#include <bit>
#include <memory>

namespace fathom {
namespace {

constexpr int line = VectorStep::max_lanes;  // digits in a cache line

// A thread must have this much of a step to do, in nanoseconds, to repay passing the digits between cores.
constexpr std::int64_t smallest_share = 1500;

int round_up(int value, int power_of_two) {
    return (value + power_of_two - 1) & -power_of_two;
}

// The first element that starts a cache line.
template <class Digit>
Digit* first_aligned(std::vector<Digit>& digits) {
    void* start = digits.data();
    std::size_t space = digits.size() * sizeof(Digit);
    return static_cast<Digit*>(std::align(line * sizeof(Digit), 0, start, space));
}

}  // namespace

FixedOrbit::FixedOrbit(const BigComplex& c, int power, int bits, SpinPool& pool, VectorStep vectors)
    : vectors_{vectors}, power_{power}, capacity_{round_up(size_for(bits), line)}, pool_{pool} {
    // A line of zeros lies before each row and after the last, for reads that overshoot.
    const std::ptrdiff_t stride = capacity_ + line;
    rows_.resize(6 * stride + 2L * line);
    double* row = first_aligned(rows_) + line;
    const DigitStep::Rows even{row, row + stride, row + 2 * stride};
    const DigitStep::Rows odd{row + 3 * stride, row + 4 * stride, row + 5 * stride};

    c_.resize(2 * stride + line);
    const std::span<std::int64_t> c_re{first_aligned(c_) + line, static_cast<std::size_t>(capacity_)};
    const std::span<std::int64_t> c_im{c_re.data() + stride, c_re.size()};
    to_digits(c.re, c_re);
    to_digits(c.im, c_im);

    steps_ = {{{even, odd, c_re.data(), c_im.data()}, {odd, even, c_re.data(), c_im.data()}}};
    if (power > 2)
        higher_power_.emplace(power, capacity_, vectors);
    if (power > 2 || capacity_ >= fewest_digits_of_transformed_square)
        addend_.emplace(c, capacity_);
    set_precision(bits);
}

int FixedOrbit::size_for(int bits) const {
    // Numbers that are too short to be cut into bands need not fill their vectors.
    constexpr int shortest_in_bands = 160;
    const int digits = digits_for(bits + FixedPower::lost_bits(power_));
    return round_up(digits, digits < shortest_in_bands ? 2 : line);
}

std::int64_t FixedOrbit::square_cost(std::int64_t size) {
    return size < fewest_digits_of_transformed_square ? 30 + size * size / 12 : transform_square_cost(size);
}

void FixedOrbit::set_precision(int bits) {
    const int size = std::min(size_for(bits), capacity_);
    if (size == size_)
        return;
    // Digits past the last one written are left from earlier steps. They lie below its error, so may stay.
    size_ = size;
    step_cost_ = higher_power_ ? FixedPower::cost(power_, size_) : square_cost(size_);
    if (higher_power_ || vectors_.lanes == 0 || size_ >= fewest_digits_of_transformed_square)
        bands_ = 0;
    else
        cut_bands();
}

// A column's work is proportional to its index, so equal shares end at square roots.
void FixedOrbit::cut_bands() {
    bands_ = static_cast<int>(std::clamp<std::int64_t>(step_cost() / smallest_share, 1, pool_.size()));
    bands_ = std::min(bands_, std::max(1, size_ / (4 * line)));
    if (bands_ == 1)
        return;
    cuts_.resize(bands_);
    int first = 0;
    for (int band = 0; band < bands_; ++band) {
        const auto lines = static_cast<int>(std::lround(std::sqrt((band + 1.0) / bands_) * size_ / line));
        cuts_[band] = {first, band + 1 < bands_ ? lines * line : size_};
        first = cuts_[band].last;
    }
}

void FixedOrbit::step_in_bands() {
    pool_.run(bands_, [this](int piece) {
        Band& band = cuts_[piece];
        band.spill = vectors_.run_band(next_step(), band.first, band.last);
    });
    for (int band = 1; band < bands_; ++band)
        add_spill(next_step(), cuts_[band].first, cuts_[band].spill);
}

void FixedOrbit::step_by_transform() {
    const DigitStep::Rows& to = next_step().to;
    transform_product({digits(), 0, size_, digits(), addend_->digits(), {to.x, to.y}, 0, size_}, &pool_);
    for (int i = 0; i < size_; ++i)
        to.sum[i] = to.x[i] + to.y[i];
}

void FixedOrbit::step_with_gmp() {
    const DigitStep& step = next_step();
    const std::array roots{step.from.x, step.from.y, step.from.sum};
    for (GmpSquare& part : squares_)
        part.digits.resize(size_);
    const auto square = [&](int piece) {
        GmpSquare& part = squares_[piece];
        join_digits({roots[piece], part.digits.size()}, part.root);
        part.square = part.root * part.root;
        split_digits(part.square, size_ - 1, part.digits);
    };
    if (step_cost() > 3 * smallest_share) {
        pool_.run(3, std::ref(square));
    } else {
        for (const int piece : {0, 1, 2})
            square(piece);
    }

    Complex<std::int64_t> carry;
    for (int i = size_ - 1; i >= 0; --i) {
        const std::int64_t xx = squares_[0].digits[i];
        const std::int64_t yy = squares_[1].digits[i];
        const std::int64_t x = xx - yy + step.c_re[i] + carry.re;
        const std::int64_t y = squares_[2].digits[i] - xx - yy + step.c_im[i] + carry.im;
        step.to.x[i] = static_cast<double>(digit_of(x));
        step.to.y[i] = static_cast<double>(digit_of(y));
        step.to.sum[i] = step.to.x[i] + step.to.y[i];
        carry = {carry_of(x), carry_of(y)};
    }
}

void FixedOrbit::step_higher_power() {
    const DigitStep::Rows& to = next_step().to;
    higher_power_->raise(digits(), addend_->digits(), {to.x, to.y}, size_);
}

void FixedOrbit::assign(Digits z, int size) {
    const DigitStep::Rows& to = next_step().from;
    written_ = std::min(size, capacity_);
    for (int i = 0; i < written_; ++i) {
        to.x[i] = z.re[i];
        to.y[i] = z.im[i];
        to.sum[i] = z.re[i] + z.im[i];
    }
}

OrbitPoint FixedOrbit::tiny_point() const {
    const DigitStep::Rows& z = next_step().from;
    int leading = 0;
    while (leading < written_ && z.x[leading] == 0 && z.y[leading] == 0)
        ++leading;
    if (leading == written_)
        return {{}, zero_exponent};

    const Complex<double> value{leading_value(z.x + leading), leading_value(z.y + leading)};
    const int magnitude = exponent_of(max_norm(value)) - leading * digit_bits;
    const int exponent = magnitude >= -300 ? 0 : magnitude;
    return {scale(value, -leading * digit_bits - exponent), exponent};
}

BigComplex FixedOrbit::value() const {
    const auto size = static_cast<std::size_t>(std::max(written_, 1));
    return {from_digits({next_step().from.x, size}), from_digits({next_step().from.y, size})};
}

}  // namespace fathom
