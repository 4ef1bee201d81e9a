// Segment k is run from its waypoint xₖ in the fine precision, and ends at F(xₖ). The true orbit passes
// through xₖ + eₖ, where
//
//     e₀ = 0,    eₖ₊₁ = Aₖ·eₖ + F(xₖ) − xₖ₊₁.
//
// The slope Aₖ comes from a twin of the segment that starts a nudge h away. In units of Λ a step adds
// e²·2^usage to an error e, so the terms left out are about (e + h)·e·2^usage: the margin of accuracy over
// usage doubles.

#include "render/reference/lifting/lift.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "render/reference/orbit/spin_pool.hpp"

namespace fathom {
namespace {

std::int64_t digit_at(std::span<const double> digits, std::ptrdiff_t k) {
    return static_cast<std::size_t>(k) < digits.size() ? static_cast<std::int64_t>(digits[k]) : 0;
}

// Sets `window` to (a − b)·2^(50·first). False if that does not fit.
bool subtract_into(std::span<const double> a, std::span<const double> b, int first,
                   std::span<double> window) {
    std::int64_t carry = 0;
    const auto next_digit = [&](std::ptrdiff_t k) {
        const std::int64_t sum = carry + (digit_at(a, k) - digit_at(b, k));
        carry = carry_of(sum);
        return digit_of(sum);
    };
    for (auto k = std::ssize(window) - 1; k >= 0; --k)
        window[k] = static_cast<double>(next_digit(first + k));

    // Nearly all the digits before the window are the same in both.
    const auto same = std::ranges::mismatch(a, b).in1 - a.begin();
    for (std::ptrdiff_t k = first - 1; k >= 0 && (k >= same || carry != 0); --k)
        if (next_digit(k) != 0)
            return false;
    return true;
}

bool subtract_into(const FixedComplex& a, const FixedComplex& b, int first, FixedComplex& window) {
    return subtract_into(a.rows().re, b.rows().re, first, window.rows().re) &&
           subtract_into(a.rows().im, b.rows().im, first, window.rows().im);
}

// Adds window·2^(−50·first), whose first digit is zero.
void add_window(std::span<const double> window, int first, std::span<double> to) {
    std::int64_t carry = 0;
    for (auto k = std::min(first + std::ssize(window), std::ssize(to)) - 1; k > first; --k) {
        const std::int64_t sum = digit_at(to, k) + digit_at(window, k - first);
        to[k] = static_cast<double>(digit_of(sum) + carry);
        carry = carry_of(sum);
    }
    if (carry != 0)
        to[first] += static_cast<double>(carry);
}

template <class T>
std::span<T> first_of(std::vector<T>& spare, int count, const T& blank) {
    spare.resize(std::max<std::size_t>(spare.size(), count), blank);
    return std::span{spare}.first(count);
}

class Lift {
public:
    Lift(std::span<Waypoint> waypoints, const LiftOrder& order, SpinPool& pool, LiftRoom& room)
        : waypoints_{waypoints}, order_{order}, pool_{pool}, count_{static_cast<int>(waypoints.size()) - 1},
          gain_{order.fine - order.rough + 2 * lifting_guard},
          window_{digits_for(gain_ + 2 * digit_bits) + 1},
          segments_{first_of(room.segments, 2 * count_ - 1, {FixedComplex{0}})},
          misses_{first_of(room.misses, count_, FixedComplex{0})},
          slopes_{first_of(room.slopes, count_, FixedComplex{0})} {}

    // Those from the waypoints, and then the twins of all but the first.
    [[nodiscard]] std::span<Segment> begin(const FixedComplex& start) {
        pool_.for_each(count_, 2L * window_, [&](int k, int) {
            const FixedComplex& z = k == 0 ? start : waypoints_[k].z;
            const Waypoint& end = waypoints_[k + 1];
            const auto set = [&](Segment& segment, int accuracy) {
                segment.z.assign(z.digits(), z.size(), size_for(accuracy - end.since_last.least_stretch));
                segment.length = end.index - waypoints_[k].index;
            };
            set(segments_[k], order_.fine + lifting_guard);
            if (k > 0) {
                set(twin_of(k), nudge_digit(k) * digit_bits + waypoints_[k].stretch + gain_);
                twin_of(k).z.writable().re[nudge_digit(k)] += 1;
            }
        });
        return segments_;
    }

    // Once those have been run. Only the products are serial. Small numbers are kept as windows that leave
    // out their leading zeros.
    void join() {
        std::atomic<bool> sound = true;
        pool_.for_each(count_, 6L * window_, [&](int k, int) {
            misses_[k].reset(window_);
            slopes_[k].reset(window_);
            // A slope is shifted a digit further down than it scales the windows, so that it fits.
            const int slope_digit = nudge_digit(k) + error_digit(k + 1) - error_digit(k) - 1;
            if (!subtract_into(segments_[k].z, waypoints_[k + 1].z, error_digit(k + 1), misses_[k]) ||
                (k > 0 && !subtract_into(twin_of(k).z, segments_[k].z, slope_digit, slopes_[k])))
                sound = false;
        });

        const VectorStep vectors = VectorStep::for_this_processor();
        const std::span<FixedComplex> errors = misses_;
        FixedComplex sum{window_};
        for (int k = 1; k < count_; ++k) {
            const Digits error = errors[k - 1].digits();
            multiply_add({slopes_[k].digits(),
                          0,
                          window_ - 1,
                          {error.re + 1, error.im + 1},
                          misses_[k].digits(),
                          sum.writable(),
                          0,
                          window_ - 1},
                         vectors);
            std::swap(sum, errors[k]);
        }
        const auto is_large = [](const FixedComplex& error) {
            return error.digits().re[0] != 0 || error.digits().im[0] != 0;
        };
        if (!sound || std::ranges::any_of(errors, is_large))
            throw std::logic_error{"the reference orbit disagrees with itself in higher precision"};

        pool_.for_each(count_, 3L * window_, [&](int k, int) {
            Waypoint& end = waypoints_[k + 1];
            if (k + 1 < count_ && end.index % order_.wanted_spacing != 0)
                return;
            FixedComplex corrected{end.z.digits(), end.z.size(),
                                   size_for(order_.fine + lifting_guard - end.stretch)};
            add_window(errors[k].rows().re, error_digit(k + 1), corrected.rows().re);
            add_window(errors[k].rows().im, error_digit(k + 1), corrected.rows().im);
            end.z = std::move(corrected);
        });
    }

private:
    [[nodiscard]] int size_for(int bits) const {
        return std::min((digits_for(bits) + 7) / 8 * 8, order_.most_digits);
    }
    [[nodiscard]] Segment& twin_of(int k) const { return segments_[count_ + k - 1]; }

    // The largest nudge whose square the slope does not feel, give or take a digit.
    [[nodiscard]] int nudge_digit(int k) const {
        return (waypoints_[k + 1].since_last.most_usage + gain_ - waypoints_[k].stretch) / digit_bits + 1;
    }

    // The last digit that is sure to be zero in a waypoint's error.
    [[nodiscard]] int error_digit(int k) const {
        return (order_.rough - waypoints_[k].stretch - 6) / digit_bits;
    }

    std::span<Waypoint> waypoints_;
    LiftOrder order_;
    SpinPool& pool_;
    int count_;   // of segments
    int gain_;    // the bits that a slope must have
    int window_;  // digits
    std::span<Segment> segments_;
    std::span<FixedComplex> misses_;
    std::span<FixedComplex> slopes_;
};

}  // namespace

void lift(const FixedComplex& start, std::span<Waypoint> waypoints, const LiftOrder& order,
          const std::function<void(std::span<Segment>)>& run, SpinPool& pool, LiftRoom& room) {
    Lift lift{waypoints, order, pool, room};
    run(lift.begin(start));
    lift.join();
}

}  // namespace fathom
