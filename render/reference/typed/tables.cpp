#include "render/reference/typed/tables.hpp"

#include <algorithm>
#include <cstring>

#include "render/iterate/typed/tracker.hpp"
#include "render/reference/typed/probe.hpp"
#include "render/reference/typed/second_order.hpp"

namespace fathom::typed {
namespace {

// A Skip before it is rounded.
struct SkipMap {
    std::vector<WideReal> terms;  // the rows of [A B]
    WideReal z_reach;             // of those alone
    WideReal c_reach;
    SkipTrail trail;
    SecondOrder second_order;
    int length = 1;
};

SkipTrail trail_of(const WideReal* z) {
    Trail<float> stripes{0, never_close, 0};
    Trail<float> trap = stripes;
    visit_iterate(stripes, {.texture = Texture::stripes, .interior = InteriorStyle::closest_approach}, z);
    visit_iterate(trap, {.texture = Texture::orbit_trap}, z);
    return {stripes.texture, trap.texture, stripes.log_closest, stripes.age};
}

SkipTrail joined_trails(const SkipTrail& first, const SkipTrail& second, int second_length) {
    Trail<float> stripes{first.stripes, first.log_closest, first.age};
    Trail<float> trap{first.trap};
    stripes.add_texture(true, Texture::stripes, second.stripes, texture_left(second_length));
    trap.add_texture(true, Texture::orbit_trap, second.trap, texture_left(second_length));
    stripes.add_approach(true, second.log_closest, second.age, second_length);
    return {stripes.texture, trap.texture, stripes.log_closest, stripes.age};
}

template <class T>
void put(std::vector<std::byte>& array, std::size_t place, const T& value) {
    std::memcpy(array.data() + place * sizeof value, &value, sizeof value);
}

template <class Real>
class Tabulator {
public:
    Tabulator(const Compiled& compiled, const Orbits& orbits, double error, const Task& task)
        : compiled_{compiled}, orbits_{orbits}, error_{error}, task_{task},
          smooth_{std::size_t(compiled.shape.smooth)} {}

    ReferenceTables run() && {
        tables_.rows = orbits_.rows;
        tables_.widest_radius = orbits_.widest_radius.value_or(tables_.widest_radius);
        tables_.plain.resize(orbits_.table.size() * sizeof(Real));
        tables_.wide.resize(orbits_.table.size() * sizeof(Extended<Real>));
        for (std::size_t place = 0; const WideReal value : orbits_.table) {
            const Extended<Real> wide{static_cast<Real>(value.mantissa), value.exponent};
            put(tables_.wide, place, wide);
            put(tables_.plain, place++, wide.narrow());
        }

        const int rows = static_cast<int>(orbits_.rows.size());
        for (int row = 0; row < rows; ++row)
            bar_plain_step_if_too_large(row);
        set_release_sizes();
        tables_.skips.resize(2 * orbits_.rows.size());
        tables_.skip_trails.resize(tables_.skips.size());
        tables_.skip_terms.resize(tables_.skips.size() * compiled_.shape.skip_terms() * sizeof(Real));
        std::vector<SkipMap> pending;  // the left halves that wait for their right ones
        for (int row = 1; row < rows; ++row) {
            task_.checkpoint("Deriving skips", static_cast<double>(row) / rows);
            SkipMap map = single_step(row);
            store(skip_index(row, 0), map);
            for (int level = 1; row % (1 << level) == 0; ++level) {
                map = joined(pending.back(), map);
                pending.pop_back();
                store(skip_index(row + 1 - (1 << level), level), map);
            }
            pending.push_back(std::move(map));
        }
        return std::move(tables_);
    }

private:
    // An overflow need not show in a step's result, since dividing by it gives zero. A step from columns that
    // are no numbers is sure to be taken again widely.
    void bar_plain_step_if_too_large(int row) {
        const Shape& shape = compiled_.shape;
        const std::size_t first = static_cast<std::size_t>(row) * (shape.width + shape.columns) + shape.width;
        if (std::ranges::none_of(std::span{orbits_.table}.subspan(first, shape.columns),
                                 [](WideReal column) { return column.exponent > plain_range<Real>; }))
            return;
        for (int column = 0; column < shape.columns; ++column)
            put(tables_.plain, first + column, Real{std::numeric_limits<float>::quiet_NaN()});
    }

    // A sample is not released just before the reference would shrink its offset, as at a close approach to a
    // critical point. Larger offsets than `ample_size` no longer share the reference's fate.
    void set_release_sizes() {
        constexpr double least_size = std::is_same_v<Real, double> ? -25 : -18;
        constexpr double ample_size = -10;
        const auto terms = static_cast<std::size_t>(compiled_.shape.linear_terms());
        double size = ample_size;  // that an offset needs at the row after this
        for (std::size_t row = tables_.rows.size(); row-- > 0;) {
            tables_.rows[row].release_size = static_cast<int>(std::ceil(size));
            const WideReal stretch =
                modulus(WideComplex{orbits_.jacobians[row * terms], orbits_.jacobians[row * terms + 1]});
            const bool goes_on =
                orbits_.rows[row].forced_size != Row::always && is_number(stretch) && stretch.mantissa != 0;
            size = goes_on ? std::clamp(size - log2(stretch), least_size, ample_size) : ample_size;
        }
    }

    [[nodiscard]] SkipMap single_step(std::size_t row) const {
        const Shape& shape = compiled_.shape;
        const auto jacobian =
            std::span{orbits_.jacobians}.subspan(row * shape.linear_terms(), shape.linear_terms());
        // The last two passes of an orbit are taken one by one, for the smooth count.
        if (orbits_.rows[row].forced_size == Row::always || orbits_.ends[row] || orbits_.ends[row + 1])
            return {};
        const auto columns = std::span{orbits_.table}.subspan(
            row * (shape.width + shape.columns) + shape.width, shape.columns);
        // The second order is bounded from a radius at which it is no longer small.
        const StepReach reach = step_reach(compiled_, columns, jacobian, smooth_ == 2 ? 0.25 : error_);
        const WideReal linear = reach.linear(error_);
        return {{jacobian.begin(), jacobian.end()},
                linear,
                linear,
                trail_of(&orbits_.values[2 * row]),
                {compiled_, columns, reach}};
    }

    // The most that the columns from `first` to `end` enlarge the sum of a vector's parts.
    [[nodiscard]] WideReal gain(const SkipMap& map, std::size_t first, std::size_t end) const {
        WideReal largest;
        for (std::size_t column = first; column < end; ++column) {
            WideReal sum;
            for (std::size_t row = 0; row < smooth_; ++row)
                sum = sum + abs(map.terms[row * (smooth_ + 2) + column]);
            largest = max(largest, sum);
        }
        return largest;
    }

    [[nodiscard]] SkipMap joined(const SkipMap& first, const SkipMap& second) const {
        if (first.z_reach.mantissa == 0 || second.z_reach.mantissa == 0)
            return {};
        const std::size_t stride = smooth_ + 2;
        const WideReal own = gain(first, 0, smooth_);
        SkipMap both{std::vector<WideReal>(first.terms.size()),
                     first.z_reach,
                     std::min(first.c_reach, second.c_reach),
                     joined_trails(first.trail, second.trail, second.length),
                     first.second_order.then(first.terms, own, second.second_order, second.terms),
                     first.length + second.length};
        for (std::size_t place = 0; place < both.terms.size(); ++place) {
            const std::size_t column = place % stride;
            WideReal sum = column >= smooth_ ? second.terms[place] : WideReal{};
            for (std::size_t inner = 0; inner < smooth_; ++inner)
                sum = sum + second.terms[place - column + inner] * first.terms[inner * stride + column];
            both.terms[place] = sum;
        }
        // The offset and c share what the second allows. Most goes to the offset, whose loss adds up by
        // level.
        if (own.mantissa != 0)
            both.z_reach = std::min(both.z_reach, second.z_reach * WideReal{0.875} / own);
        if (const WideReal of_c = gain(first, smooth_, stride); of_c.mantissa != 0)
            both.c_reach = std::min(both.c_reach, second.z_reach * WideReal{0.125} / of_c);
        return both;
    }

    void store(std::size_t index, const SkipMap& map) {
        if (map.z_reach.mantissa == 0)
            return;
        const std::size_t stride = smooth_ + 2;
        const Skip skip{max(map.z_reach, map.second_order.reach(error_)).exponent, map.c_reach.exponent,
                        gain(map, 0, smooth_).exponent, gain(map, smooth_, stride).exponent};
        tables_.skips[index] = skip;
        tables_.skip_trails[index] = map.trail;
        tables_.loosest_limit = std::max(tables_.loosest_limit, skip.z_limit);
        std::size_t next = index * compiled_.shape.skip_terms();
        const auto put_term = [&](WideReal term, int unit) {
            put(tables_.skip_terms, next++, static_cast<Real>(scale(term, -unit).narrow()));
        };
        for (std::size_t place = 0; place < map.terms.size(); ++place)
            put_term(map.terms[place], place % stride < smooth_ ? skip.a_exponent : skip.b_exponent);
        if (smooth_ == 2)
            for (const WideReal term : map.second_order.terms())
                put_term(term, skip.a_exponent - skip.z_limit);
    }

    const Compiled& compiled_;
    const Orbits& orbits_;
    double error_;
    const Task& task_;
    std::size_t smooth_;
    ReferenceTables tables_;
};

}  // namespace

ReferenceTables tabulate(const Compiled& compiled, const Orbits& orbits, double error, bool doubles,
                         const Task& task) {
    return doubles ? Tabulator<double>{compiled, orbits, error, task}.run()
                   : Tabulator<FloatPair>{compiled, orbits, error, task}.run();
}

}  // namespace fathom::typed
