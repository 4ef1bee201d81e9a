#pragma once

#include "render/fractal/classic/escape.hpp"
#include "render/fractal/placement.hpp"

namespace fathom {

inline constexpr int direct_round_steps = 16;
inline constexpr int direct_round_wrap = (1 << 30) - 1;  // keeps the count of rounds from overflowing

#include "render/fractal/classic/direct-inl.hpp"

// Whether c is in the main cardioid or the period-2 disc, which hold nine tenths of the set's area.
template <class Real>
HOST_DEVICE bool in_main_components(const Complex<Real>& c) {
    const Real from_cusp = c.re - Real{0.25};
    const Real height_squared = c.im * c.im;
    const Real q = fma(from_cusp, from_cusp, height_squared);
    const Real from_disc = c.re + 1;
    return 4 * q * (q + from_cusp) < height_squared ||
           fma(from_disc, from_disc, height_squared) < Real{0.0625};
}

// Iterates z ← z² + c as it stands. Shallow views are nothing else, and deep ones end this way.
template <class Real>
struct DirectLoop {
    Escape escape;
    Real bailout_squared{};

    // An orbit that returns this close to an earlier value is taken for a cycle. It is the distance by which
    // rounding may move c, and even beside the cusp an escaping orbit moves by its distance from the set in
    // every step.
    Real cycle_tolerance{};

    DirectLoop() = default;
    DirectLoop(double escape_radius, double tolerance)
        : escape{escape_radius}, bailout_squared{static_cast<Real>(escape.bailout_squared)},
          cycle_tolerance{static_cast<Real>(max(tolerance, 0x1p-100))} {}

    // The most rounds that are worth starting, in a type that is cheap to count down.
    HOST_DEVICE static int rounds_until(std::int64_t iteration, std::int64_t limit) {
        const std::int64_t steps = min(max(limit - iteration, std::int64_t{1}), std::int64_t{1} << 30);
        return (static_cast<int>(steps) + direct_round_steps - 1) / direct_round_steps;
    }

    template <class Pace>
    HOST_DEVICE Fate advance(DirectOrbit<Real>& orbit, std::int64_t& iteration, std::int64_t limit,
                             Pace& pace) const {
        const int allowed = rounds_until(iteration, limit);
        int rounds = 0;
        RoundEnd<bool> end{};
        do {
            end = direct_round(orbit, bailout_squared, cycle_tolerance, true);
            ++rounds;
        } while (pace.proceed(direct_round_steps) && !end.escaped && !end.cycled && rounds < allowed);
        iteration += (rounds - static_cast<int>(end.escaped)) * direct_round_steps;
        return end.escaped ? Fate::escaped : end.cycled ? Fate::interior : Fate::running;
    }

    // Takes the round in which the orbit escaped again, step by step.
    HOST_DEVICE Sample retrace(const DirectOrbit<Real>& orbit, std::int64_t iteration) const {
        Complex<Real> z = orbit.z;
        Real size = norm(z);
        int steps = 0;
        for (; size < bailout_squared && steps < direct_round_steps; ++steps) {
            z = square_and_add(z, orbit.c);
            size = norm(z);
        }
        return escape.sample(iteration + steps, static_cast<float>(size));
    }
};

// The Mandelbrot set, as deep as `Real` resolves.
template <class Real>
struct DirectSampler {
    static constexpr const char* name = sizeof(Real) == 4 ? "direct, single" : "direct, double";

    Placement<Real> placement;
    DirectLoop<Real> loop;

    struct State {
        DirectOrbit<Real> orbit;
        std::int64_t iteration = 0;
        Fate fate = Fate::running;
    };

    HOST_DEVICE State start(Position position) const {
        const Complex<Real> c = placement.locate(position);
        return {{c, c, c}, 1, in_main_components(c) ? Fate::interior : Fate::running};
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        if (state.fate == Fate::running)
            state.fate = loop.advance(state.orbit, state.iteration, limit, pace);
    }

    HOST_DEVICE Sample finish(const State& state) const {
        return state.fate == Fate::escaped ? loop.retrace(state.orbit, state.iteration) : Sample{state.fate};
    }
};

}  // namespace fathom
