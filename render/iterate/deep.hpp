#pragma once

// Perturbation: a sample is iterated as a small offset from one reference orbit, which alone needs big
// numbers.

#include "render/iterate/direct.hpp"
#include "render/iterate/skip.hpp"

namespace fathom {

inline constexpr int interior_dip = 112;        // ∏|f′(w)| below 2⁻⁵⁶
inline constexpr float roundings_per_skip = 8;  // a skip errs about as much as this many single steps
inline constexpr int precise_c_margin = 8;      // bits by which precise iterators stay inside a c_radius

// What precise iterators leave out of a series is 2⁻³⁰ of it. With the terms of second order they may go this
// many bits beyond that margin, where the square of what c adds is as small,
inline constexpr int second_order_reach = 15;
// and this many with t at the edge of its own radius, where its product with t is.
inline constexpr int second_order_reach_with_t = 7;

// A node's trail is the reference's own, so a sample that takes it stays this many bits inside the radius.
inline constexpr int trail_margin = 4;

// The exponent of a term that is not there, such as the offset of c in a Julia set.
inline constexpr int absent_exponent = -(1 << 29);

// A deep minibrot that the reference orbit keeps returning to; see Perturbation::take_laps.
struct Laps {
    int from = -1;      // the node at the orbit's end, if there is such a minibrot
    int node = 0;       // that takes the orbit's start once round it
    int length = 0;     // of that node
    int most = 0;       // in one move
    float nearest = 0;  // a sample whose |A·w|² is less follows the reference again

    // A GPU looks for laps only from this iteration on, as most samples are done long before.
    std::int64_t worthwhile_from = std::int64_t{1} << 62;
};

// What every sample of a perturbed picture shares.
template <class Step, class Watcher>
struct PerturbationRules {
    SkipTableView<SkipFor<Step>> table;
    Step step;
    Watcher observer;
    bool julia = false;
    Fold along;                  // the fold that the reference runs along, if any
    float gain_factor = 0;       // |f′(w)|² = (gain_factor·|w|²)ᵖ⁻¹
    int c_exponent = 0;          // the unit of the samples' offsets from the reference's c
    int c_size = 0;              // none of them reaches 2^c_size
    int tolerance_exponent = 0;  // rounding may move a sample by about 2^tolerance_exponent
    float error_limit = 0;       // for Sensitivity::error
    int release_exponent = 0;  // for Sensitivity::derivative_exponent: above it, direct iteration is accurate
    float release_squared = 0;  // beyond this |w|², escape is certain
    int c_reach = 0;            // `second_order_reach`, or 0 if the table's terms of second order will not do
    Laps laps;
    bool strided = true;  // the table has strides or long nodes
};

#include "render/iterate/perturbed-inl.hpp"

#include "render/iterate/deep-inl.hpp"

// A formula at any depth. A sample follows the reference orbit as an offset in `Real`, skipping what it can.
// By the time that it cannot skip, its neighbours have usually drifted so far from it that the reference is
// no longer needed: then it is released, and finishes by direct iteration in `Tail`, at a fifth of the cost.
template <class Step, class Real, class Tail, class Watcher = NoObserver>
struct DeepIterator {
    using Offset = Perturbed<Step, Real, Watcher>;
    using Loop = DirectLoop<DirectStep<Step>, Tail, Watcher>;
    using Orbit = typename Loop::Orbit;
    static constexpr bool has_detail = Watcher::active;
    static constexpr const char* name =
        std::is_same_v<Real, float> ? "perturbed, single" : "perturbed, precise";

    PixelToPlane<Real> pixel_to_plane;
    PerturbationRules<Step, Watcher> rules;
    Complex<Tail> reference_c;
    Loop tail;

    struct State {
        union {
            Offset perturbed;
            Orbit orbit;  // once released
        };
        std::int64_t iteration = 0;
        Fate fate = Fate::running;
        int released = 0;  // as wide as `fate`, to leave no padding; see Filler

        HOST_DEVICE State() : perturbed{} {}
    };

    HOST_DEVICE State start(Position position) const {
        State state;
        Offset& sample = state.perturbed;
        const Complex<Real> offset = pixel_to_plane.locate(position);
        const bool julia = !is_quadratic<Step> && rules.julia;
        if (julia) {
            // An offset of exactly zero would wipe out the gain where the view is centred on 0.
            const bool is_zero = max_norm(rough(offset)) == 0;
            sample.set(true, is_zero ? Complex<Real>{Real{0x1p-60F}, Real{}} : offset,
                       pixel_to_plane.exponent);
            sample.sensitivity = {.gain = 1};
        } else {
            // For the same reason z₀ is not quite zero. Its power vanishes beside c, and the gain starts at
            // the inverse of the first factor, |f′(z₀)|².
            const int power = rules.step.power;
            const int exponent = min(rules.c_exponent, 0) - 40;
            const int first_gain = 2 * (power - 1) * exponent;
            sample.z = {Real{1.0F}, Real{}};
            sample.c = offset;
            sample.exponent = exponent;
            sample.sensitivity = {.gain = is_quadratic<Step> ? 1 : 4.0F / static_cast<float>(power * power),
                                  .gain_exponent = -first_gain - 2,
                                  .dip = first_gain};
        }
        sample.node = rules.table.first;
        if constexpr (!is_quadratic<Step>)
            sample.closest = {-absent_exponent, 2 * absent_exponent};
        if constexpr (has_detail) {
            sample.notes.slope.columns[0].re = julia ? 1 : 0;
            if constexpr (is_folded<Step>)
                sample.notes.slope.columns[1].im = julia ? 1 : 0;
        }
        if constexpr (Watcher::keeps_trail)
            sample.notes.trail = {0, never_close, julia ? 0 : -1};
        return state;
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        if (state.released == 0)
            follow_reference(state, limit, pace);
        if (state.released != 0) {
            Orbit orbit = state.orbit;
            state.fate = tail.advance(orbit, state.iteration, limit, pace);
            tail.complete_notes(orbit, state.iteration, state.fate);
            state.orbit = orbit;
        }
    }

    HOST_DEVICE Sample finish(const State& state) const {
        return state.fate == Fate::escaped ? tail.sample(state.orbit, state.iteration) : Sample{state.fate};
    }

    HOST_DEVICE Detail detail(const State& state, Position position) const {
        if (state.released == 0)
            return tail.detail_inside(state.perturbed.notes, state.iteration);
        return tail.detail(state.orbit, state.iteration, state.fate,
                           pixel_axes(rules.observer.unit, pixel_to_plane, position));
    }

    template <class Pace>
    HOST_DEVICE void follow_reference(State& state, std::int64_t limit, Pace& pace) const {
        Offset sample = state.perturbed;
        Progress progress;
        // Most samples meet neither strides nor laps, and a GPU gains 10% from a loop that leaves each out.
        if constexpr (is_gpu_code && is_quadratic<Step> && std::is_same_v<Real, float>) {
            const std::int64_t until = min(limit, rules.laps.worthwhile_from);
            if (state.iteration < rules.laps.worthwhile_from) {
                progress = rules.strided ? keep_moving<true, false>(sample, state.iteration, until, pace)
                                         : keep_moving<false, false>(sample, state.iteration, until, pace);
            }
        }
        if (progress.goes_on && state.iteration < limit)
            progress = keep_moving<true, true>(sample, state.iteration, limit, pace);
        store(state, sample, progress.released);
    }

    struct Progress {
        bool goes_on = true;  // but for the limit
        bool released = false;
    };

    template <bool strided, bool lapped, class Pace>
    HOST_DEVICE Progress keep_moving(Offset& sample, std::int64_t& iteration, std::int64_t limit,
                                     Pace& pace) const {
        const Perturbation<Step, Real, Watcher, strided> perturbation{rules};
        Progress progress;
        do {
            const auto move = lapped ? perturbation.move(sample, true) : perturbation.cross(sample, true);
            iteration += strided ? rules.table.full_length(move.iterations, move.node) : move.iterations;
            const bool ended =
                move.released || perturbation.is_interior(sample) || perturbation.is_imprecise(sample);
            progress = {pace.proceed(move.steps) && !ended, move.released};
        } while (progress.goes_on && iteration < limit);
        return progress;
    }

    // Puts a sample back into its state after some moves, and draws the conclusions.
    HOST_DEVICE void store(State& state, const Offset& sample, bool released) const {
        const Perturbation<Step, Real, Watcher> perturbation{rules};
        state.released = released ? 1 : 0;
        if (released)
            state.orbit = release(sample);
        else
            state.perturbed = sample;
        if (perturbation.is_imprecise(sample))
            state.fate = Fate::imprecise;
        else if (perturbation.is_interior(sample))
            state.fate = Fate::interior;
    }

    // The full value and parameter of a sample that is being released.
    HOST_DEVICE Orbit release(const Offset& sample) const {
        const NodeStart start = rules.table.nodes[sample.node].start;
        const Complex<Tail> reference =
            join<Tail>({start.re, start.im}, rules.table.node_remainders[sample.node].start);
        const Complex<Tail> w =
            scale(reference, start.exponent) + scale(complex_cast<Tail>(sample.z), sample.exponent);
        Orbit orbit{w, reference_c + scale(complex_cast<Tail>(sample.c), rules.c_exponent), w};
        if constexpr (has_detail) {
            const auto& deep = sample.notes.slope;
            auto& slope = orbit.notes.slope;
            const int exponent = deep.exponent + rules.observer.unit.exponent;
            slope.exponent = max(exponent - 30, 0);
            // A view that is wholly outside keeps the direction of a derivative that is too small to keep.
            const int shift = max(exponent - slope.exponent, -100);
            [[maybe_unused]] const Complex<Tail> by_re = slope.columns[0] =
                scale(complex_cast<Tail>(deep.columns[0]), shift);
            if constexpr (is_folded<Step>)
                slope.columns[1] = scale(complex_cast<Tail>(deep.columns[1]), shift);
            else if constexpr (!is_quadratic<Step>)
                slope.columns[1] = {-by_re.im, by_re.re};
        }
        if constexpr (Watcher::keeps_trail) {
            orbit.notes.older = w;
            orbit.notes.trail = sample.notes.trail;
        }
        return orbit;
    }
};

}  // namespace fathom
