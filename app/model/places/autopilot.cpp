#include "app/model/places/autopilot.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <utility>
#include <vector>

namespace fathom {
namespace {

constexpr double cells_wanted = 128 * 72;
constexpr int window = 4;  // cells to each side that count as a place's surroundings
constexpr double iterations_per_doubling = 40;

// A picture's counts, as cells.
class CountGrid {
public:
    explicit CountGrid(const Autopilot::Observation& picture)
        : stride_{Autopilot::stride_for(picture.size)},
          size_{(picture.size.width + stride_ - 1) / stride_, (picture.size.height + stride_ - 1) / stride_},
          counts_{picture.counts} {
        if (std::cmp_not_equal(counts_.size(), size_.area()))
            size_ = {};  // the picture is being replaced by one of another size
    }

    [[nodiscard]] Extent size() const { return size_; }
    [[nodiscard]] std::int64_t at(int x, int y) const { return counts_[size_.index(x, y)]; }
    [[nodiscard]] PixelPoint pixel(int x, int y) const { return {x * stride_ + 0.5, y * stride_ + 0.5}; }

    // No neighbour is higher, and the counts fall off to both sides, which the edge of a band does not do.
    [[nodiscard]] bool is_peak(int x, int y) const {
        const std::int64_t count = at(x, y);
        for (int down = -1; down <= 1; ++down)
            for (int right = -1; right <= 1; ++right)
                if (at(x + right, y + down) > count)
                    return false;
        return count > std::min(std::max(at(x - 2, y), at(x + 2, y)), std::max(at(x, y - 2), at(x, y + 2)));
    }

    // Where the slope changes sign: almost nowhere in the smooth exterior, and almost everywhere in noise.
    [[nodiscard]] bool turns(int x, int y) const {
        const auto between = [count = at(x, y)](std::int64_t a, std::int64_t b) {
            return count >= std::min(a, b) && count <= std::max(a, b);
        };
        return !between(at(x - 1, y), at(x + 1, y)) || !between(at(x, y - 1), at(x, y + 1));
    }

    // From below zero to 1, for lacework that is neither bare nor noise, away from the inside.
    [[nodiscard]] double interest(int x, int y) const {
        constexpr double best_share = 0.4;
        constexpr double cells = (2 * window + 1) * (2 * window + 1);
        int turning = 0;
        int inside = 0;
        for (int row = y - window; row <= y + window; ++row) {
            for (int column = x - window; column <= x + window; ++column) {
                turning += turns(column, row) ? 1 : 0;
                inside += at(column, row) < 0 ? 1 : 0;
            }
        }
        return 1 - std::abs(turning / cells - best_share) / best_share - 3 * std::sqrt(inside / cells);
    }

    // The count that a quarter of the exterior stays below.
    [[nodiscard]] double background() const {
        std::vector<std::int64_t> outside{counts_.begin(), counts_.end()};
        std::erase_if(outside, [](std::int64_t count) { return count < 0; });
        if (outside.empty())
            return 0;
        const auto quartile = outside.begin() + std::ssize(outside) / 4;
        std::ranges::nth_element(outside, quartile);
        return static_cast<double>(*quartile);
    }

private:
    int stride_;
    Extent size_;
    std::span<const std::int64_t> counts_;
};

// A course to steer, and how far about it a peak may lie; both in pixels.
struct Heading {
    PixelPoint towards;
    std::optional<double> within;
};

std::optional<PixelPoint> best_peak(const CountGrid& grid, Heading heading, double allowance,
                                    std::minstd_rand& random) {
    const double height = grid.pixel(0, grid.size().height).y;
    std::uniform_real_distribution<double> whim{0, 0.15};
    std::optional<PixelPoint> best;
    double best_score = 0;
    for (int y = window + 1; y < grid.size().height - window - 1; ++y) {
        for (int x = window + 1; x < grid.size().width - window - 1; ++x) {
            if (!grid.is_peak(x, y))
                continue;
            const PixelPoint pixel = grid.pixel(x, y);
            const double distance = std::hypot(pixel.x - heading.towards.x, pixel.y - heading.towards.y);
            if (distance > heading.within.value_or(distance))
                continue;
            const double detour = distance / height;
            const double excess = std::max(0.0, std::log2(static_cast<double>(grid.at(x, y)) / allowance));
            const double score = grid.interest(x, y) - 4 * detour - 2 * excess + whim(random);
            if (!best || score > best_score) {
                best = pixel;
                best_score = score;
            }
        }
    }
    return best;
}

PixelPoint middle_of(Extent image) {
    return {image.width / 2.0, image.height / 2.0};
}

// A peak well away from the middle, in the first direction that has one.
std::optional<PixelPoint> peak_aside(const CountGrid& grid, Extent image, double allowance,
                                     std::minstd_rand& random) {
    constexpr int directions = 6;
    const double first = std::uniform_real_distribution<double>{0, 1}(random);
    const double side = std::min(image.width, image.height);
    for (int tried = 0; tried < directions; ++tried) {
        const std::complex<double> offset =
            std::polar(0.33 * side, 2 * std::numbers::pi * (first + 1.0 * tried / directions));
        const PixelPoint towards{middle_of(image).x + offset.real(), middle_of(image).y + offset.imag()};
        if (const std::optional<PixelPoint> peak = best_peak(grid, {towards, 0.18 * side}, allowance, random))
            return peak;
    }
    return std::nullopt;
}

}  // namespace

double Autopilot::length_of_leg() {
    return std::uniform_real_distribution<double>{3, 7}(random_);
}

void Autopilot::follow(const DecimalComplex& point, double depth) {
    target_ = point;
    next_turn_ = depth;
    following_ = true;
}

int Autopilot::stride_for(Extent size) {
    return std::max(1, static_cast<int>(std::sqrt(static_cast<double>(size.area()) / cells_wanted)));
}

void Autopilot::observe(const Observation& picture) {
    const double depth = log2(picture.view.zoom.to_wide());
    const double dived = depth - last_depth_.value_or(depth);
    last_depth_ = depth;
    if (retreat_to_ && depth > *retreat_to_ && depth > 0)
        return;
    retreat_to_.reset();

    const CountGrid grid{picture};
    allowance_ = std::max(allowance_ + iterations_per_doubling * dived, 1.05 * grid.background() + 100);
    const PixelPoint course =
        target_ ? pixel_of(picture.view, picture.size, *target_) : middle_of(picture.size);
    throttle_ = 1;
    if (!next_turn_)
        next_turn_ = depth + length_of_leg();
    const bool turn_is_due = depth >= *next_turn_;
    const std::optional<PixelPoint> peak = best_peak(grid, {course}, allowance_, random_);
    if (following_ && !turn_is_due) {
        throttle_ = peak || picture.finished ? 1 : 0;
        return;
    }
    // The pattern that a target has led to is seen for a leg before the next is looked for.
    const bool was_following = std::exchange(following_, false);
    if (const auto aside = turn_is_due ? peak_aside(grid, picture.size, allowance_, random_) : std::nullopt) {
        target_ = point_at(picture.view, picture.size, *aside);
        turn_ = was_following ? std::nullopt : target_;
        next_turn_ = depth + length_of_leg();
    } else if (peak) {
        target_ = point_at(picture.view, picture.size, *peak);
    } else if (depth < 0) {
        target_ = DecimalComplex{};  // every set lies about the origin
    } else if (!picture.finished) {
        throttle_ = 0;
    } else {
        // Losing the way again at much the same depth calls for a longer way back.
        constexpr double longest_retreat = 16;
        const bool same_trap = dived >= 0 && std::abs(depth - lost_at_) < next_retreat_ + 1;
        next_retreat_ = same_trap ? std::min(2 * next_retreat_, longest_retreat) : 1;
        lost_at_ = depth;
        retreat_to_ = depth - next_retreat_;
        target_.reset();
        throttle_ = -1;
    }
}

Autopilot::Steering Autopilot::steer(const View& view, Extent image) const {
    const PixelPoint middle = middle_of(image);
    if (!target_)
        return {middle, throttle_};
    // Zooming about a point beyond the target draws the target to the middle.
    constexpr double overshoot = 1.8;
    const PixelPoint target = pixel_of(view, image, *target_);
    return {{std::lerp(middle.x, target.x, overshoot), std::lerp(middle.y, target.y, overshoot)}, throttle_};
}

}  // namespace fathom
