#pragma once

// Direct iteration: z ← f(z) + c as it stands, in hardware numbers.

#include "render/iterate/detail.hpp"
#include "render/iterate/series_approximation.hpp"

namespace fathom {

inline constexpr int direct_round_steps = 16;            // between tests for escape and cycles
inline constexpr int direct_bout_rounds = 8;             // between all other bookkeeping
inline constexpr int direct_round_wrap = (1 << 29) - 1;  // keeps the count of rounds from overflowing

#ifdef __CUDA_ARCH__
// A double-precision instruction takes a GPU's scheduler two cycles and an integer one takes one, so here the
// doubling is an increment of the exponent. It comes last, where it needs no copy of its operand.
__device__ __forceinline__ Complex<double> after_round(Quadratic /*step*/, Complex<double> z,
                                                       const Complex<double>& c) {
    // Zero has no exponent to increment, and an orbit on the real axis must stay there.
    const bool on_axis = ((__double2hiint(z.im) | __double2hiint(c.im)) & 0x7fffffff) == 0;
    const int increment = on_axis ? 0 : 1 << 20;
    FATHOM_UNROLL
    for (int step = 0; step < direct_round_steps; ++step) {
        const double half = fma(z.re, z.im, 0.5 * c.im);
        z = {fma(z.re, z.re, fma(-z.im, z.im, c.re)),
             __hiloint2double(__double2hiint(half) + increment, __double2loint(half))};
    }
    return z;
}
#endif

#include "render/iterate/direct-inl.hpp"

// Whether c is in the main cardioid or the period-2 disc, which hold nine tenths of the set's area.
template <class Real>
HOST_DEVICE bool in_main_components(const Complex<Real>& c) {
    const Real from_cusp = c.re - Real{0.25F};
    const Real height_squared = c.im * c.im;
    const Real q = fma(from_cusp, from_cusp, height_squared);
    const Real from_disc = c.re + Real{1.0F};
    return q * (q + from_cusp) < Real{0.25F} * height_squared ||
           fma(from_disc, from_disc, height_squared) < Real{0.0625F};
}

// && without its branches.
template <class... Conditions>
HOST_DEVICE bool all_of(Conditions... conditions) {
    return (... & static_cast<unsigned>(conditions)) != 0;
}

// The most rounds that are worth starting, in a type that is cheap to count down.
HOST_DEVICE int rounds_until(std::int64_t iteration, std::int64_t limit) {
    const std::int64_t steps = min(max(limit - iteration, std::int64_t{1}), std::int64_t{1} << 30);
    return (static_cast<int>(steps) + direct_round_steps - 1) / direct_round_steps;
}

// The loop that shallow views consist of, and that deep ones end with.
template <class Step, class Real, class Watcher>
struct DirectLoop {
    using Orbit = DirectOrbit<Step, Real, Watcher>;
    static constexpr bool observed = Watcher::active;
    static constexpr bool keeps_trail = Watcher::keeps_trail;
    static constexpr bool is_plain = is_quadratic<Step> && !observed && !std::is_same_v<Real, FloatPair>;

    Step step;
    Watcher observer;
    Escape escape;
    Real bailout_squared{};
    Real far_squared{};      // distances and textures are smooth only once z dwarfs c, beyond this
    Real cycle_tolerance{};  // an orbit that returns this close to an earlier value is on a cycle
    LeadFor<Real> source{};  // what adding c adds to the derivative: the Observer's unit, or 0 in a Julia set
    LeadFor<Real> round_source{};  // the same, or 0 if it is nothing to any sample that lasts a round
    bool may_return = false;       // from beyond the bailout, as in a Julia set whose c is larger than that

    HOST_DEVICE bool looks_at_every_step() const {
        bool every = !is_quadratic<Step> && may_return;
        if constexpr (observed)
            every = every || observer.channels().interior != InteriorStyle::flat;
        return every;
    }

    template <class Pace>
    HOST_DEVICE Fate advance(Orbit& orbit, std::int64_t& iteration, std::int64_t limit, Pace& pace) const {
        const int first_round = orbit.rounds;
        const int last_round = first_round + rounds_until(iteration, limit);
        Fate fate = Fate::running;
        int rounds = first_round;
        for (bool going = true; going;) {
            const int before = rounds;
            const int bout_end = (before | (direct_bout_rounds - 1)) + 1;
            Complex<Real> z = orbit.z;
            auto notes = orbit.notes;
            bool inside = true;
            // The hot loop. It has one way out, and looks at only half of the anchor.
            FATHOM_NO_UNROLL
            do {
                orbit.z = z;
                orbit.notes = notes;
                z = take_round(*this, z, orbit.c, notes);
                inside = norm(z) < bailout_squared;  // false for NaN too
            } while (all_of(++rounds < bout_end, inside, !(abs(z.re - orbit.anchor.re) < cycle_tolerance)));

            going = pace.proceed((rounds - before) * direct_round_steps) && rounds < last_round;
            if (!inside) {
                --rounds;
                fate = Fate::escaped;
                break;
            }
            orbit.z = z;
            orbit.notes = notes;
            if (meets(z, orbit.anchor, cycle_tolerance)) {
                fate = Fate::interior;
                break;
            }
            assign(anchor_moves(rounds), orbit.anchor, z);
        }
        orbit.rounds = rounds & direct_round_wrap;
        iteration += std::int64_t{rounds - first_round} * direct_round_steps;
        return fate;
    }

    // The count and the Detail both need the last steps, so with an observer they are taken once, here.
    HOST_DEVICE void complete_notes(Orbit& orbit, std::int64_t& iteration, Fate fate) const {
        if constexpr (observed)
            iteration += retrace(*this, orbit, fate == Fate::escaped);
    }

    // Of an orbit that has escaped.
    HOST_DEVICE Sample sample(Orbit orbit, std::int64_t iteration) const {
        if constexpr (!observed)
            iteration += retrace(*this, orbit, true);
        return escape.sample(iteration, static_cast<float>(norm(orbit.z)));
    }

    template <class Notes>
    HOST_DEVICE Detail detail_inside(const Notes& notes, std::int64_t iteration) const {
        if constexpr (keeps_trail)
            return interior_detail(notes.trail, iteration, observer.channels().interior);
        else
            return {};
    }

    HOST_DEVICE Detail detail(Orbit orbit, std::int64_t iteration, Fate fate,
                              const Matrix2<float>& axes) const {
        const Channels channels = observer.channels();
        if (fate != Fate::escaped)
            return detail_inside(orbit.notes, iteration);
        const Complex<float> at_bailout = rough(orbit.z);
        if (bailout_squared < far_squared) {
            DirectLoop further = *this;
            further.bailout_squared = far_squared;
            (void)step_out(further, orbit.z, orbit.c, orbit.notes, true);
        }
        // A chaotic fold can keep an orbit just beyond a small radius.
        const Complex<float> far = norm(rough(orbit.z)) < 4 ? Complex<float>{2, 0} : rough(orbit.z);
        Detail detail;
        if constexpr (keeps_trail) {
            if (channels.texture != Texture::none)
                detail.texture = final_texture(step, escape, channels.texture, orbit.notes.trail, far);
        }
        if (channels.distance) {
            detail.distance = distance_estimate(far, orbit.notes.slope, axes);
            detail.angle = escape_angle(step, escape, at_bailout);
        }
        return detail;
    }
};

// A formula, as deep as `Real` resolves.
template <class Step, class Real, class Watcher = NoObserver>
struct DirectIterator {
    using Loop = DirectLoop<Step, Real, Watcher>;
    static constexpr bool has_detail = Watcher::active;
    static constexpr const char* name = std::is_same_v<Real, float>    ? "direct, single"
                                        : std::is_same_v<Real, double> ? "direct, double"
                                                                       : "direct, float pair";

    PixelToPlane<Real> pixel_to_plane;
    Loop loop;
    SeriesApproximation<Real> series;  // views that floats resolve are too wide to have one
    bool all_inside = false;           // the host has proved it
    bool julia = false;
    Complex<Real> julia_c;

    struct State {
        typename Loop::Orbit orbit;
        std::int64_t iteration = 0;
        Fate fate = Fate::running;
        Filler filler = 0;
    };

    HOST_DEVICE State start(Position position) const {
        // The sample is z₀ of a Julia set, and otherwise z₁.
        const Complex<Real> offset = pixel_to_plane.offset(position);
        const Complex<Real> point = pixel_to_plane.centre + offset;
        State state{{point, point, point}, 1, all_inside ? Fate::interior : Fate::running};
        [[maybe_unused]] Complex<Real> slope{Real{1.0F}, Real{}};
        if constexpr (is_quadratic<Step>) {
            if (!loop.looks_at_every_step() && in_main_components(point))
                state.fate = Fate::interior;
            if (!std::is_same_v<Real, float> && series.iteration > 1) {
                state.orbit.z = state.orbit.anchor = series.value_at(offset);
                state.iteration = series.iteration;
                if constexpr (has_detail)
                    slope = series.slope_at(offset);
            }
        } else if (julia) {
            state.orbit.c = julia_c;
            state.iteration = 0;
        }
        if constexpr (has_detail) {
            auto& notes = state.orbit.notes;
            [[maybe_unused]] const auto by_re = notes.slope.columns[0] =
                scale(leading(slope), loop.observer.unit.exponent);
            if constexpr (is_folded<Step>)
                notes.slope.columns[1] = {-by_re.im, by_re.re};
        }
        if constexpr (Watcher::keeps_trail) {
            state.orbit.notes.older = state.orbit.z;
            state.orbit.notes.trail.log_closest = never_close;
        }
        return state;
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        if (state.fate != Fate::running)
            return;
        // In the wide views that floats are for, most samples do not last one round.
        if (std::is_same_v<Real, float> && !has_detail && state.iteration <= 1) {
            const int steps = retrace(loop, state.orbit, true);
            state.iteration += steps;
            state.fate = steps < direct_round_steps ? Fate::escaped : Fate::running;
            (void)pace.proceed(steps + 1);
        }
        if (state.fate == Fate::running)
            state.fate = loop.advance(state.orbit, state.iteration, limit, pace);
        loop.complete_notes(state.orbit, state.iteration, state.fate);
    }

    HOST_DEVICE Sample finish(const State& state) const {
        return state.fate == Fate::escaped ? loop.sample(state.orbit, state.iteration) : Sample{state.fate};
    }

    HOST_DEVICE Detail detail(const State& state, Position position) const {
        return loop.detail(state.orbit, state.iteration, state.fate,
                           pixel_axes(loop.observer.unit, pixel_to_plane, position));
    }
};

}  // namespace fathom
