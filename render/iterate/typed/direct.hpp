#pragma once

#include "render/iterate/typed/tracker.hpp"

namespace fathom::typed {

// Iterates a typed formula as it stands. A pass is `feed`, the step and `collect`, so that the CPU can take
// the step for many samples at once.
template <class Code>
struct DirectIterator {
    using Real = typename Code::Real;
    static constexpr bool has_detail = Code::has_detail;
    static constexpr int most_slots = (slot::variables + Code::capacity) * (has_detail ? 3 : 1);
    static constexpr int round_steps = 16;  // between looks for a cycle

    Code code;

    struct State {
        Real variables[Code::capacity];
        Real anchor[Code::capacity];  // earlier ones: meeting them again means a cycle
        Complex<Real> pixel;
        Position screen_pixel;
        Outcome outcome;
        std::int64_t iteration = 0;
        Fate fate = Fate::running;
        std::conditional_t<has_detail, Tracker<Real, Code::tracked_reals>, Filler> tracker;

        HOST_DEVICE State() {}  // NOLINT(modernize-use-equals-default): that would fill the unused room
    };

    HOST_DEVICE State start(Position position) const {
        State state;
        state.pixel = code.pixel_to_plane.locate(position);
        state.screen_pixel = {std::floor(position.x + code.screen_centre.x),
                              std::floor(position.y + code.screen_centre.y)};
        for (int place = 0; place < code.shape.width; ++place)
            state.variables[place] = Real{};
        if constexpr (has_detail)
            state.tracker.start(code.pixel_to_plane, position, code.shape);
        else
            state.tracker = 0;

        Real inputs[most_slots];
        Real outputs[most_slots];
        feed(state, inputs);
        code.start(inputs, outputs, inputs);
        for (int place = 0; place < code.shape.width; ++place)
            state.anchor[place] = state.variables[place] = outputs[slot::variables + place];
        if constexpr (has_detail)
            state.tracker.collect(outputs, code.shape);
        state.outcome.z = {static_cast<float>(outputs[slot::z]), static_cast<float>(outputs[slot::z + 1])};
        state.fate = holds(outputs[slot::goes_on]) ? Fate::running : Fate::escaped;
        return state;
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        while (state.fate == Fate::running) {
            const int steps = has_detail ? take_tracked_round(state) : take_round(state);
            end_round(state, steps);
            if (!pace.proceed(steps) || state.iteration >= limit)
                break;
        }
    }

    HOST_DEVICE Sample finish(const State& state) const {
        return state.fate == Fate::escaped ? state.outcome.sample(state.iteration, code.bounds)
                                           : Sample{state.fate};
    }

    HOST_DEVICE Detail detail(const State& state, Position /*position*/) const {
        return state.tracker.detail(state.outcome, state.fate, state.iteration, code);
    }

    HOST_DEVICE void feed(const State& state, Real* inputs) const {
        inputs[slot::pixel] = state.pixel.re;
        inputs[slot::pixel + 1] = state.pixel.im;
        inputs[slot::screen_pixel] = Real{state.screen_pixel.x};
        inputs[slot::screen_pixel + 1] = Real{state.screen_pixel.y};
        for (int place = 0; place < code.shape.width; ++place)
            inputs[slot::variables + place] = state.variables[place];
        if constexpr (has_detail)
            state.tracker.feed(inputs, code.shape);
    }

    HOST_DEVICE void collect(State& state, const Real* outputs) const {
        for (int place = 0; place < code.shape.width; ++place)
            state.variables[place] = outputs[slot::variables + place];
        state.outcome.record(outputs);
        if constexpr (has_detail)
            state.tracker.follow(code, outputs);
        if (!holds(outputs[slot::goes_on]))
            state.fate = Fate::escaped;
    }

    // Counts the steps, and looks for a cycle by Brent's method.
    HOST_DEVICE void end_round(State& state, int steps) const {
        state.iteration += steps;
        if (state.fate != Fate::running) {
            if (code.promotes && (state.outcome.overflowed() || state.outcome.test_overflowed()))
                state.fate = Fate::imprecise;
            return;
        }
        // A few rounding errors, beside each variable's own size.
        constexpr float tolerance = std::is_same_v<Real, float>    ? 0x1p-22F
                                    : std::is_same_v<Real, double> ? 0x1p-51F
                                                                   : 0x1p-44F;
        if (repeats(state.variables, state.anchor, code.shape.width - code.shape.watch, tolerance))
            state.fate = Fate::interior;
        if ((state.iteration & (state.iteration - 1)) == 0) {
            for (int place = 0; place < code.shape.width; ++place)
                state.anchor[place] = state.variables[place];
        }
    }

private:
    HOST_DEVICE int take_tracked_round(State& state) const {
        Real inputs[most_slots];
        Real outputs[most_slots];
        int steps = 0;
        FATHOM_NO_UNROLL
        for (; steps < round_steps && state.fate == Fate::running; ++steps) {
            feed(state, inputs);
            code.step(inputs, outputs, inputs);
            collect(state, outputs);
        }
        return steps;
    }

    // The same, with nothing in the loop but the step.
    HOST_DEVICE int take_round(State& state) const {
        Real inputs[most_slots];
        Real outputs[most_slots];
        Real earlier[2];
        feed(state, inputs);
        int steps = 0;
        for (int gauge = 0; gauge < 2; ++gauge)
            outputs[slot::gauges + gauge] = Real{state.outcome.now[gauge]};
        FATHOM_NO_UNROLL
        do {
            for (int gauge = 0; gauge < 2; ++gauge)
                earlier[gauge] = outputs[slot::gauges + gauge];
            code.step(inputs, outputs, inputs);
            for (int place = slot::variables; place < code.shape.slots(); ++place)
                inputs[place] = outputs[place];
        } while (++steps < round_steps && holds(outputs[slot::goes_on]));
        for (int gauge = 0; gauge < 2; ++gauge)
            state.outcome.now[gauge] = static_cast<float>(earlier[gauge]);
        collect(state, outputs);
        return steps;
    }
};

}  // namespace fathom::typed
