#pragma once

#include "render/iterate/typed/deep.hpp"
#include "render/iterate/typed/direct.hpp"

namespace fathom::typed {

// A deep formula of one variable. Once a sample's offset has outgrown the skips, its neighbours have usually
// drifted so far from it that the reference is no longer needed. It is then released, and finishes by direct
// iteration, which reads no tables. If its watch finds that this was too soon, the sample is imprecise, and
// starts again in an iterator that releases none.
template <class Code, class TailCode>
struct ReleasingIterator {
    using Real = typename Code::Real;
    using Deep = DeepIterator<Code>;
    using Tail = DirectIterator<TailCode>;
    static constexpr bool has_detail = Code::has_detail;

    Deep deep;
    Tail tail;  // the centre of its view is the reference point

    struct State {
        union {
            typename Deep::State perturbed;
            typename Tail::State direct;  // its iterations count from the release
        };
        std::int64_t released_at = 0;
        std::int64_t iteration = 0;
        Fate fate = Fate::running;
        int released = 0;  // as wide as `fate`, to leave no padding; see Filler

        HOST_DEVICE State() : perturbed{} {}
    };

    HOST_DEVICE State start(Position position) const {
        State state;
        store(state, deep.start(position));
        return state;
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        if (state.released == 0) {
            typename Deep::State perturbed = state.perturbed;
            deep.advance(perturbed, limit, pace);
            store(state, perturbed);
        }
        if (state.released != 0) {
            typename Tail::State direct = state.direct;
            tail.advance(direct, limit - state.released_at, pace);
            store(state, direct);
        }
    }

    HOST_DEVICE Sample finish(const State& state) const {
        if (state.fate != Fate::escaped)
            return Sample{state.fate};
        return outcome_of(state).sample(state.iteration, deep.code.bounds);
    }

    HOST_DEVICE Detail detail(const State& state, Position /*position*/) const {
        const auto tracker = state.released != 0 ? state.direct.tracker : state.perturbed.tracker;
        return tracker.detail(outcome_of(state), state.fate, state.iteration, deep.code);
    }

    // These put a part back into its state after some moves, and draw the conclusions.

    HOST_DEVICE void store(State& state, const typename Deep::State& perturbed) const {
        state.iteration = perturbed.iteration;
        if (perturbed.fate == Fate::released) {
            state.released = 1;
            state.released_at = perturbed.iteration;
            state.direct = release(perturbed);
        } else {
            state.fate = perturbed.fate;
            state.perturbed = perturbed;
        }
    }

    HOST_DEVICE void store(State& state, const typename Tail::State& direct) const {
        const auto size = [&](int place) {
            return abs(head(direct.variables[place])) + abs(head(direct.variables[place + 1]));
        };
        // Half of what the routine allows, since this sum is rounded otherwise.
        const bool is_lost = direct.fate == Fate::escaped &&
                             size(watch::spread) + watch::visible_error < 2 * size(watch::error);
        state.iteration = state.released_at + direct.iteration;
        state.fate = is_lost ? Fate::imprecise : direct.fate;
        state.direct = direct;
    }

private:
    HOST_DEVICE static Outcome outcome_of(const State& state) {
        return state.released != 0 ? state.direct.outcome : state.perturbed.outcome;
    }

    HOST_DEVICE typename Tail::State release(const typename Deep::State& perturbed) const {
        typename Tail::State direct;
        for (int part = 0; part < 2; ++part) {
            direct.variables[part] = perturbed.anchor.parts[part];
            direct.variables[watch::spread + part] =
                scale(perturbed.offset.parts[part], deep.code.release.spread_exponent);
            direct.variables[watch::error + part] = Real{};
        }
        for (int place = 0; place < tail.code.shape.width; ++place)
            direct.anchor[place] = direct.variables[place];
        direct.pixel =
            tail.code.pixel_to_plane.centre + scale(perturbed.c, deep.code.pixel_to_plane.exponent);
        direct.outcome = perturbed.outcome;
        if constexpr (has_detail)
            direct.tracker = perturbed.tracker;
        else
            direct.tracker = 0;
        return direct;
    }
};

}  // namespace fathom::typed
