#pragma once

// Advances a batch of a typed formula's samples. All that differs from sample to sample is done one by one,
// by the iterator's own functions; only the step is taken in lanes.

#include <bit>

#include "render/device/cpu/batch.hpp"
#include "render/device/cpu/typed/lane_machine.hpp"
#include "render/device/interpreted.hpp"

namespace fathom::typed {

// A sample's state, or the part of it that one iterator works on.
template <class State>
struct Passenger {
    State* state;
    std::int64_t limit;
    int* steps;  // of its InHand
    int* lane_steps;
};

template <class S>
class PacketRunner {
public:
    using Real = typename S::Real;
    using State = typename S::State;
    using Packet = std::span<const Passenger<State>>;
    static constexpr int lanes = LaneMachine<Real>::lanes;

    explicit PacketRunner(const S& iterator)
        : iterator_{iterator}, shape_{iterator.code.shape},
          machine_{iterator.code.compiled->step, iterator.code.compiled->shape, iterator.code.uniforms} {}

    // Packs the samples anew for every round. The last few of a large batch are left for a later slice, which
    // packs them with the stragglers of other batches.
    void advance(std::vector<Passenger<State>> waiting, Clock::time_point deadline) {
        const std::size_t stragglers = std::ssize(waiting) >= 4 * lanes ? lanes / 2 : 0;
        const auto drop_finished = [&] {
            std::erase_if(waiting, [](const Passenger<State>& each) {
                return each.state->fate != Fate::running || each.state->iteration >= each.limit;
            });
        };
        // The clock is read about as often for a long formula as for a short one.
        const int effort =
            S::round_steps * (1 + static_cast<int>(iterator_.code.compiled->step.code.size()) / 16);
        ClockPace pace{deadline};
        drop_finished();
        do {
            for (std::size_t first = 0; first < waiting.size(); first += lanes) {
                take_round(
                    Packet{waiting}.subspan(first, std::min<std::size_t>(lanes, waiting.size() - first)));
                if (!pace.proceed(effort))
                    return;
            }
            drop_finished();
        } while (waiting.size() > stragglers);
    }

private:
    static constexpr bool perturbed = requires(const S iterator, State state) { iterator.leap(state); };

    static void for_each_lane(LaneSet set, const auto& visit) {
        for (; set != 0; set &= set - 1)
            visit(std::countr_zero(set));
    }

    void load(int bank, int lane, const State& state) {
        Real inputs[S::most_slots];
        iterator_.feed(state, inputs);
        for (int block = 0; block < shape_.all_slots(); block += shape_.slots()) {
            const int leading = perturbed || block > 0 ? slot::screen_pixel : slot::screen_pixel + 2;
            for (int place = block; place < block + leading; ++place)
                machine_.input(bank, place)[lane] = inputs[place];
            for (int place = block + slot::variables;
                 place < block + slot::variables + (block > 0 ? shape_.smooth : shape_.width); ++place)
                machine_.input(bank, place)[lane] = inputs[place];
        }
    }

    auto collect(int bank, int lane, State& state) {
        Real outputs[S::most_slots];
        for (int place = 0; place < shape_.all_slots(); ++place)
            outputs[place] = machine_.output(bank, place)[lane];
        return iterator_.collect(state, outputs);
    }

    void take_round(Packet packet) {
        LaneSet live = ~LaneSet{} >> (64 - packet.size());
        int steps = 0;
        const auto end_round = [&](int lane) {
            if constexpr (!perturbed)
                iterator_.end_round(*packet[lane].state, steps);
            *packet[lane].steps += steps;
        };
        if (stays_in_lanes())
            for_each_lane(live, [&](int lane) { load(0, lane, *packet[lane].state); });
        while (live != 0 && steps < S::round_steps) {
            const LaneSet going = step(packet, live, steps++);
            for_each_lane(live & ~going, end_round);
            live = going;
        }
        for_each_lane(live, end_round);
        for (const Passenger<State>& each : packet)
            *each.lane_steps += steps;
    }

    // A trail needs to see every iterate.
    [[nodiscard]] bool stays_in_lanes() const {
        return !perturbed && !(S::has_detail && iterator_.code.channels.has_trail());
    }

    // Each of these makes one move of the live samples, and returns those that go on.

    // The variables stay in the machine if they can. A state is then brought up to date only when its round
    // ends, or when its tangents need another unit.
    LaneSet step(Packet packet, LaneSet live, int number)
        requires(!perturbed)
    {
        if (!stays_in_lanes())
            return step_in_states(packet, live);
        const int bank = number % 2;
        const LaneSet going = machine_.run(bank, live);
        const LaneSet staying = number + 1 == S::round_steps ? 0 : going;
        const LaneSet steep = S::has_detail ? machine_.steep(bank, staying) : 0;
        for_each_lane((live & ~staying) | steep, [&](int lane) {
            State& state = *packet[lane].state;
            for (int gauge = 0; gauge < 2 && number > 0; ++gauge)
                state.outcome.now[gauge] =
                    static_cast<float>(machine_.output(1 - bank, slot::gauges + gauge)[lane]);
            collect(bank, lane, state);
        });
        for_each_lane(steep, [&](int lane) { load(1 - bank, lane, *packet[lane].state); });
        return going;
    }

    LaneSet step_in_states(Packet packet, LaneSet live) {
        for_each_lane(live, [&](int lane) { load(0, lane, *packet[lane].state); });
        const LaneSet going = machine_.run(0, live);
        for_each_lane(live, [&](int lane) { collect(0, lane, *packet[lane].state); });
        return going;
    }

    LaneSet step(Packet packet, LaneSet live, int /*number*/)
        requires perturbed
    {
        LaneSet plain = 0;
        for_each_lane(live, [&](int lane) {
            State& state = *packet[lane].state;
            if (iterator_.leap(state))
                return;
            if (state.offset.exponent != 0) {
                iterator_.step_widely(state);
                return;
            }
            load(0, lane, state);
            const Real* columns = iterator_.template columns_of<Real>(state.row);
            for (int place = 0; place < shape_.columns; ++place)
                machine_.column(place)[lane] = columns[place];
            plain |= LaneSet{1} << lane;
        });
        if (plain != 0)
            machine_.run(0, plain);
        for_each_lane(plain, [&](int lane) {
            if (!collect(0, lane, *packet[lane].state))
                iterator_.step_widely(*packet[lane].state);
        });
        LaneSet going = 0;
        for_each_lane(live,
                      [&](int lane) { going |= LaneSet{packet[lane].state->fate == Fate::running} << lane; });
        return going;
    }

    const S& iterator_;
    decltype(iterator_.code.shape) shape_;
    LaneMachine<Real> machine_;
};

template <class S>
void advance_packets(const S& iterator, const Batch<S>& batch) {
    std::vector<Passenger<typename S::State>> all;
    for (auto& [sample, steps, lane_steps] : batch.samples)
        all.push_back({&sample.state, batch.limit, &steps, &lane_steps});
    PacketRunner{iterator}.advance(std::move(all), batch.deadline);
}

template <class Code, class TailCode>
void advance_packets(const ReleasingIterator<Code, TailCode>& iterator,
                     const Batch<ReleasingIterator<Code, TailCode>>& batch) {
    const auto advance_part = [&]<class Part>(const Part& part, int released, const auto& part_of) {
        std::vector<Passenger<typename Part::State>> all;
        for (auto& [sample, steps, lane_steps] : batch.samples)
            if (sample.state.released == released)
                all.push_back(
                    {&part_of(sample.state), batch.limit - sample.state.released_at, &steps, &lane_steps});
        PacketRunner{part}.advance(std::move(all), batch.deadline);
        for (auto& held : batch.samples)
            if (auto& state = held.sample.state; state.released == released)
                iterator.store(state, typename Part::State{part_of(state)});
    };
    advance_part(iterator.deep, 0, [](auto& state) -> auto& { return state.perturbed; });
    advance_part(iterator.tail, 1, [](auto& state) -> auto& { return state.direct; });
}

}  // namespace fathom::typed
