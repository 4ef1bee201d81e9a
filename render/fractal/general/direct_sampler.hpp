#pragma once

#include "render/fractal/general/tracker.hpp"

namespace fathom::general {

// An orbit that returns to within this of an earlier point, a few rounding errors, is on a cycle.
template <class Real>
inline constexpr float cycle_tolerance = std::is_same_v<Real, float>    ? 0x1p-23F
                                         : std::is_same_v<Real, double> ? 0x1p-52F
                                                                        : 0x1p-45F;

// Iterates any formula as it stands, in float, double or FloatPair.
template <class Real, bool Detailed>
struct DirectSampler {
    static constexpr bool has_detail = Detailed;
    static constexpr int round_steps = 24;  // its many divisors let short cycles show at once

    Rule rule;
    Placement<Real> placement;
    Escape<Real> escape;
    bool julia = false;
    Complex<Real> julia_c;
    Channels channels;

    struct State {
        Complex<Real> z;
        Complex<Real> c;
        Complex<Real> landmark;  // an earlier z, to find cycles by
        std::int64_t iteration = 0;
        Fate fate = Fate::running;
        [[no_unique_address]] std::conditional_t<Detailed, Tracker<Leading<Real>>, NoTracker> tracker;
    };

    HOST_DEVICE State start(Position position) const {
        // The sample is z₀ of a Julia set, and otherwise z₁.
        const Complex<Real> z = placement.locate(position);
        State state{z, julia ? julia_c : z, z, julia ? 0 : 1};
        if constexpr (Detailed)
            state.tracker = {pixel_axes(placement, position), julia};
        if (escape.passed_by(z))
            state.fate = Fate::escaped;
        return state;
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        while (state.fate == Fate::running) {
            int steps = 0;
            while (steps < round_steps && state.fate == Fate::running)
                step(state, state.iteration + steps++);
            state.iteration += steps;
            if (state.fate == Fate::running)
                look_for_cycle(state);
            if (!pace.proceed(steps) || state.iteration >= limit)
                break;
        }
    }

    HOST_DEVICE Sample finish(const State& state) const {
        return state.fate == Fate::escaped ? escape.sample(state.z, state.iteration, rule.power)
                                           : Sample{state.fate};
    }

    HOST_DEVICE Detail detail(const State& state) const {
        return conclude(state.tracker, state.fate, state.z, leading(state.c), rule, escape, channels);
    }

    // Brent's method: the landmark moves up each time the count doubles, so any cycle is found in the end.
    HOST_DEVICE static void look_for_cycle(State& state) {
        if (largest_part(state.z - state.landmark) <= cycle_tolerance<Real>)
            state.fate = Fate::interior;
        const std::int64_t before = state.iteration - round_steps;
        if ((state.iteration ^ before) > before)
            state.landmark = state.z;
    }

private:
    HOST_DEVICE void step(State& state, [[maybe_unused]] std::int64_t n) const {
        if constexpr (Detailed)
            state.z = state.tracker.follow(rule, state.z, n, channels) + state.c;
        else
            state.z = evaluate(rule, state.z) + state.c;
        if (escape.passed_by(state.z))
            state.fate = Fate::escaped;
    }
};

}  // namespace fathom::general
