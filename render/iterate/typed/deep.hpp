#pragma once

#include "render/iterate/typed/tracker.hpp"

namespace fathom::typed {

// Iterates a typed formula at any depth, as offsets from reference orbits, in double or FloatPair. Each move
// is a rebase, a skip, or a step. See docs/typed-formulas.md.
template <class Code>
struct DeepIterator {
    using Real = typename Code::Real;
    using Wide = Extended<Real>;
    using Offsets = Bundle<Real, Code::capacity>;
    static constexpr bool has_detail = Code::has_detail;
    static constexpr int most_slots = (slot::variables + Code::capacity) * (has_detail ? 3 : 1);
    static constexpr int round_steps = 32;

    Code code;

    struct State {
        Offsets offset;  // from the row; its exponent is 0 while it is within the plain range
        Offsets anchor;  // the offset after an earlier rebase, which a cycle meets again; once released, z
        Complex<Real> c;
        Outcome outcome;
        std::int64_t iteration = 0;
        int row = 0;
        int anchor_row = -1;
        unsigned rebases = 0;
        Fate fate = Fate::running;
        std::conditional_t<has_detail, Tracker<Real, Code::tracked_reals>, NoTracker> tracker;
    };

    HOST_DEVICE State start(Position position) const {
        State state{.c = code.pixel_to_plane.locate(position)};
        if constexpr (has_detail)
            state.tracker.start(code.pixel_to_plane, position, code.shape);
        Wide inputs[most_slots];
        Wide outputs[most_slots];
        feed(state, inputs);
        code.start(inputs, outputs, row_of<Wide>(code.tables.row_count));
        take_offsets(state, outputs);
        if constexpr (has_detail)
            state.tracker.collect(outputs, code.shape);
        state.outcome.z = {static_cast<float>(outputs[slot::z].narrow()),
                           static_cast<float>(outputs[slot::z + 1].narrow())};
        state.fate = holds(outputs[slot::goes_on]) ? Fate::running : Fate::escaped;
        return state;
    }

    template <class Pace>
    HOST_DEVICE void advance(State& state, std::int64_t limit, Pace& pace) const {
        while (state.fate == Fate::running) {
            int steps = 0;
            FATHOM_NO_UNROLL
            for (; steps < round_steps && state.fate == Fate::running; ++steps) {
                if (leap(state))
                    continue;
                if (state.offset.exponent == 0) {
                    Real inputs[most_slots];
                    Real outputs[most_slots];
                    feed(state, inputs);
                    code.step(inputs, outputs, columns_of<Real>(state.row));
                    if (collect(state, outputs))
                        continue;
                }
                step_widely(state);
            }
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

    // Rebases, or skips at most that many passes, if it can.
    HOST_DEVICE bool leap(State& state, std::int64_t most = std::int64_t{1} << 32) const {
        const int size = state.offset.size(code.shape.width);
        const Row row = code.tables.rows[state.row];
        const bool forced = size >= row.forced_size;
        if ((forced || size + 1 >= row.gap_size) && rebase(state, row.target, forced))
            return true;
        return size < code.tables.loosest_limit && skip(state, size, most);
    }

    template <class Number>
    HOST_DEVICE const Number* columns_of(int row) const {
        return row_of<Number>(row) + code.shape.width;
    }

    template <class Number>
    HOST_DEVICE void feed(const State& state, Number* inputs) const {
        const int c_exponent = code.pixel_to_plane.exponent;
        if constexpr (std::is_same_v<Number, Wide>) {
            inputs[slot::pixel] = Wide{state.c.re, c_exponent};
            inputs[slot::pixel + 1] = Wide{state.c.im, c_exponent};
            for (int place = 0; place < code.shape.width; ++place)
                inputs[slot::variables + place] = state.offset.wide(place);
        } else {
            inputs[slot::pixel] = scale(state.c.re, c_exponent);
            inputs[slot::pixel + 1] = scale(state.c.im, c_exponent);
            for (int place = 0; place < code.shape.width; ++place)
                inputs[slot::variables + place] = state.offset.parts[place];
        }
        if constexpr (has_detail)
            state.tracker.feed(inputs, code.shape);
    }

    // Accepts a plain step, unless it has left the plain range: then something may have overflowed or
    // underflowed, and the step must be taken again widely.
    HOST_DEVICE bool collect(State& state, const Real* outputs) const {
        Offsets next{};
        for (int place = 0; place < code.shape.width; ++place)
            next.parts[place] = outputs[slot::variables + place];
        const int size = next.size(code.shape.width);
        if (abs(size) > plain_range<Real>)
            return false;
        if (!holds(outputs[slot::goes_on])) {
            Outcome ending;
            ending.record(outputs);
            if (ending.test_overflowed())
                return false;
        }
        state.offset = next;
        if constexpr (has_detail)
            state.tracker.follow(code, outputs);
        if (size >= code.tables.rows[state.row].release_size + code.release.delay) {
            state.anchor.parts[0] = outputs[slot::z];
            state.anchor.parts[1] = outputs[slot::z + 1];
            state.fate = Fate::released;
        }
        end_step(state, outputs, holds(outputs[slot::goes_on]));
        return true;
    }

    // Returns z.
    HOST_DEVICE Bundle<Real, 2> step_widely(State& state) const {
        Wide inputs[most_slots];
        Wide outputs[most_slots];
        feed(state, inputs);
        code.step(inputs, outputs, columns_of<Wide>(state.row));
        take_offsets(state, outputs);
        if constexpr (has_detail)
            state.tracker.follow(code, outputs);
        Real narrowed[slot::variables];
        for (int place = 0; place < slot::variables; ++place)
            narrowed[place] = outputs[place].narrow();
        // An orbit ends where a double would overflow, as it does in a shallow view.
        const bool finite = max(outputs[slot::z].exponent, outputs[slot::z + 1].exponent) < 1024;
        end_step(state, narrowed, finite && holds(outputs[slot::goes_on]));
        Bundle<Real, 2> z;
        z.assign(outputs + slot::z, 2);
        return z;
    }

private:
    template <class Number>
    HOST_DEVICE const Number* row_of(int row) const {
        const void* table = std::is_same_v<Number, Wide> ? code.tables.wide : code.tables.plain;
        return static_cast<const Number*>(table) +
               std::int64_t{row} * (code.shape.width + code.shape.columns);
    }

    HOST_DEVICE void settle(Offsets& offset) const {
        const int size = offset.size(code.shape.width);
        const bool is_plain = abs(size) <= plain_range<Real> || size == zero_exponent;
        offset.set_unit(is_plain ? 0 : max(size, zero_exponent), code.shape.width);
    }

    HOST_DEVICE void take_offsets(State& state, const Wide* outputs) const {
        state.offset.assign(outputs + slot::variables, code.shape.width);
        settle(state.offset);
    }

    HOST_DEVICE void end_step(State& state, const Real* outputs, bool goes_on) const {
        state.outcome.record(outputs);
        ++state.row;
        ++state.iteration;
        if (!goes_on)
            state.fate = Fate::escaped;
    }

    // Moves to the row's anchor, if that makes the offset smaller or is forced.
    HOST_DEVICE bool rebase(State& state, int target, bool forced) const {
        const int width = code.shape.width;
        Offsets moved = state.offset;
        decltype(head(Real{})) gain = 0;
        for (int place = 0; place < width; ++place) {
            if (moved.exponent == 0) {
                moved.parts[place] = moved.parts[place] + row_of<Real>(state.row)[place];
            } else {
                const Wide gap = row_of<Wide>(state.row)[place];
                moved.parts[place] = moved.parts[place] + scale(gap.mantissa, gap.exponent - moved.exponent);
            }
            gain += abs(head(state.offset.parts[place])) - abs(head(moved.parts[place]));
        }
        if (forced) {
            Wide sums[Code::capacity];
            for (int place = 0; place < width; ++place)
                sums[place] = Operations<Wide>::add(state.offset.wide(place), row_of<Wide>(state.row)[place]);
            moved.assign(sums, width);
        } else if (!(gain > 0)) {
            return false;
        }
        settle(moved);
        state.offset = moved;
        state.row = target;
        look_for_cycle(state);
        return true;
    }

    // Brent's method, over the rebases. An orbit is on a cycle if each variable's offset returns to within a
    // few hundred roundings of an earlier one: a tiny variable can grow for long before the others feel it.
    HOST_DEVICE void look_for_cycle(State& state) const {
        constexpr float tolerance = std::is_same_v<Real, double> ? 0x1p-44F : 0x1p-36F;
        const int width = code.shape.width;
        if (state.row == state.anchor_row && abs(state.offset.exponent - state.anchor.exponent) < 2) {
            Offsets then = state.anchor;
            then.set_unit(state.offset.exponent, width);
            if (repeats(state.offset.parts, then.parts, width, tolerance))
                state.fate = Fate::interior;
        }
        ++state.rebases;
        if ((state.rebases & (state.rebases - 1)) == 0) {
            state.anchor = state.offset;
            state.anchor_row = state.row;
        }
    }

    // Takes the longest skip that starts at this row and holds, if there is one.
    HOST_DEVICE bool skip(State& state, int size, std::int64_t most) const {
        for (int place = code.shape.smooth; place < code.shape.width; ++place) {
            if (holds(state.offset.parts[place]))
                return false;
        }
        const Tables& tables = code.tables;
        const int c_size = code.pixel_to_plane.exponent + exponent_of(abs(state.c.re) + abs(state.c.im));
        int level = 0;
        for (; state.row > 0 && ((state.row - 1) & ((1 << level) - 1)) == 0 &&
               state.row + (1 << level) < tables.row_count;
             ++level) {
            const Skip& candidate = tables.skips[skip_index(state.row, level)];
            if (1 << level > most || size >= candidate.z_limit || c_size >= candidate.c_limit)
                break;
        }
        if (level-- == 0)
            return false;

        const int index = skip_index(state.row, level);
        const Real* terms =
            static_cast<const Real*>(tables.skip_terms) + std::int64_t{index} * code.shape.skip_terms();
        state.offset.set_unit(max(size, zero_exponent), code.shape.smooth);
        const Skip chosen = tables.skips[index];
        const Complex<Real> before{state.offset.parts[0], state.offset.parts[1]};
        apply_skip(chosen, terms, code.shape.smooth, state.offset, state.c, code.pixel_to_plane.exponent);
        // At the limit the second order is about the square root of the error allowed, which is 2⁻⁴⁸ or more.
        constexpr int felt_bits = 26;
        if (code.shape.smooth == 2 && size > chosen.z_limit - felt_bits) {
            add_quadratic(terms + code.shape.linear_terms(), before.re, before.im,
                          chosen.a_exponent - chosen.z_limit + 2 * size, state.offset);
        }
        settle(state.offset);
        if constexpr (has_detail)
            state.tracker.skip(code, index, terms, 1 << level);
        state.row += 1 << level;
        state.iteration += 1 << level;
        state.outcome = {};
        return true;
    }
};

}  // namespace fathom::typed
