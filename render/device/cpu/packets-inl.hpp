// Runs a batch's samples in packets, a sample to a lane. A packet goes on until most of its lanes have ended;
// the samples that are left are then packed together again. Like lanes-inl.hpp, this text is included once
// for each instruction set.

// Calls `run` with up to `size` samples at a time, until none is `pending` or the pace says to stop. The last
// few of a large batch are left for a later slice, which packs them with the stragglers of other batches.
template <int size, class State, class Pending, class Run>
void in_packets(std::span<InHand<State>> samples, ClockPace& pace, const Pending& pending, const Run& run) {
    const int stragglers = std::ssize(samples) >= 4 * size ? size / 2 : 0;
    std::vector<InHand<State>*> waiting(samples.size());
    int count = 0;
    // Without a branch, as no processor could predict which samples go on.
    const auto keep_if_pending = [&](InHand<State>* held) HWY_ATTR {
        waiting[count] = held;
        count += pending(held->sample.state) ? 1 : 0;
    };
    for (InHand<State>& sample : samples)
        keep_if_pending(&sample);
    do {
        const int before = std::exchange(count, 0);
        for (int first = 0; first < before; first += size) {
            const auto packet = std::span{waiting}.subspan(first, std::min(size, before - first));
            const int half = static_cast<int>(packet.size()) / 2;
            // Repacking gains nothing once a single packet holds all that are left.
            run(packet, before > size ? half : std::min(stragglers, half));
            if (pace.late())
                return;
            for (InHand<State>* held : packet)
                keep_if_pending(held);
        }
    } while (count > stragglers);
}

// Moves the lanes that stay on by a round, and looks for cycles. An orbit that escapes is left where the
// round began, so that its last steps can be taken again one by one.
template <class Loop, class Step, class Real, class Watcher, class Mask>
HWY_INLINE void round_in_lanes(const Loop& loop, DirectOrbit<Step, Real, Watcher>& orbit, Mask& live,
                               Mask& escaped) {
    using Int = IntFor<Real>;
    auto notes = orbit.notes;
    const Complex<Real> z = take_round(loop, orbit.z, orbit.c, notes);
    const Mask stays = live && norm(z) < Real{loop.bailout_squared};
    escaped = escaped || (live && !stays);
    live = stays && !meets(z, orbit.anchor, Real{loop.cycle_tolerance});
    assign(stays, orbit.z, z);
    if constexpr (Watcher::active)
        orbit.notes.take(stays, loop.observer.channels(), notes);
    orbit.rounds = select(stays, (orbit.rounds + Int{1}) & Int{direct_round_wrap}, orbit.rounds);
    assign(stays && anchor_moves(orbit.rounds), orbit.anchor, z);
}

// Four vectors hide the latency of direct iteration. Perturbation and notes need the registers for other
// things.
template <class T, class Watcher>
using DirectLanes = Lanes<T, Watcher::active ? 2 : 4>;
using PerturbedLanes = Lanes<float, 2>;

// A sample in direct iteration, whichever iterator's state it is in.
template <class Loop>
struct DirectSample {
    typename Loop::Orbit* orbit;
    std::int64_t* iteration;
    Fate* fate;
    int steps;  // that the packet took it, and that its lane spent
    int lane_steps;
};

// Direct iteration of one packet, until no more than `few` of its lanes are left.
template <class Step, class T, class Watcher>
HWY_NOINLINE HWY_FLATTEN void run_direct_packet(const DirectLoop<Step, T, Watcher> loop,
                                                std::span<DirectSample<DirectLoop<Step, T, Watcher>>> packet,
                                                int few, std::int64_t limit, ClockPace& pace) {
    using Real = DirectLanes<T, Watcher>;
    using Int = IntFor<Real>;
    DirectOrbit<Step, Real, Watcher> orbit;
    Int used{};
    int allowed = std::numeric_limits<int>::max();
    for (int lane = 0; const auto& sample : packet) {
        LaneCopy<true>{lane}(orbit, *sample.orbit);
        used.set_lane(lane++, 1);
        allowed = std::min(allowed, rounds_until(*sample.iteration, limit));
    }

    auto live = used == Int{1};
    auto escaped = used < Int{};
    int rounds = 0;
    do {
        round_in_lanes(loop, orbit, live, escaped);
        ++rounds;
    } while (pace.proceed(direct_round_steps) && rounds < allowed && live.count() > few);
    const Int last_steps = retrace(loop, orbit, escaped);

    const Int fates =
        select(live, Int{static_cast<int>(Fate::running)},
               select(escaped, Int{static_cast<int>(Fate::escaped)}, Int{static_cast<int>(Fate::interior)}));
    for (int lane = 0; auto& sample : packet) {
        const int first_round = sample.orbit->rounds;
        LaneCopy<false>{lane}(orbit, *sample.orbit);
        const int steps = ((sample.orbit->rounds - first_round) & direct_round_wrap) * direct_round_steps;
        *sample.fate = static_cast<Fate>(fates.lane(lane));
        *sample.iteration += steps + last_steps.lane(lane++);
        sample.steps = steps + (*sample.fate == Fate::escaped ? direct_round_steps : 0);
        sample.lane_steps = rounds * direct_round_steps;
    }
}

// Direct iteration of the batch's samples that are `pending`.
template <class Step, class T, class Watcher, class S, class Pending>
void advance_direct(const DirectLoop<Step, T, Watcher>& loop, const Batch<S>& batch, ClockPace& pace,
                    const Pending& pending) {
    constexpr int size = DirectLanes<T, Watcher>::size;
    in_packets<size>(batch.samples, pace, pending, [&](auto packet, int few) HWY_ATTR {
        std::array<DirectSample<DirectLoop<Step, T, Watcher>>, size> samples;
        for (int lane = 0; auto* held : packet) {
            auto& state = held->sample.state;
            samples[lane++] = {&state.orbit, &state.iteration, &state.fate};
        }
        run_direct_packet(loop, std::span{samples.data(), packet.size()}, few, batch.limit, pace);
        for (int lane = 0; auto* held : packet) {
            held->steps += samples[lane].steps;
            held->lane_steps += samples[lane++].lane_steps;
        }
    });
}

// What became of the lanes of a perturbed packet.
struct PerturbedProgress {
    using Int = IntFor<PerturbedLanes>;

    std::array<std::int64_t, PerturbedLanes::size> left{};  // iterations before the limit
    Int steps, released;

    Int iterations{};  // that `left` has yet to be told of, as lanes count in 32 bits
    Int room{};        // for those; with one more node's, they still fit an int

    void set_left(int lane, std::int64_t more) {
        left[lane] = more;
        room.set_lane(lane, static_cast<int>(std::clamp<std::int64_t>(more, 0, NodeReach::long_length)));
    }

    // Takes over iterations that have filled the room, of which the `last` were those of `node`.
    template <class Table>
    HWY_NOINLINE void take(const Table& table, const Int& all, const Int& last, const Int& node) {
        for (int lane = 0; lane < PerturbedLanes::size; ++lane)
            set_left(lane, left[lane] - (all.lane(lane) - last.lane(lane)) -
                               table.full_length(last.lane(lane), node.lane(lane)));
    }
};

// Perturbation of one packet, likewise. If `ordinary`, the table has no long nodes or laps.
template <bool ordinary, class Step, class Watcher>
HWY_NOINLINE HWY_FLATTEN void run_perturbed_packet(const PerturbationRules<Step, Watcher> rules,
                                                   Perturbed<Step, PerturbedLanes, Watcher>& packet, int few,
                                                   ClockPace& pace, PerturbedProgress& progress) {
    using Int = IntFor<PerturbedLanes>;
    const Perturbation<Step, PerturbedLanes, Watcher> perturbation{rules};
    auto lanes = packet;
    Int iterations{};
    Int steps{};
    Int room = progress.room;
    auto live = Int{} < room;
    auto released = room < Int{};
    do {
        const auto move = ordinary ? perturbation.cross(lanes, live) : perturbation.move(lanes, live);
        iterations = iterations + move.iterations;
        if (!ordinary && any(Int{NodeReach::long_length - 1} < iterations)) {
            progress.take(rules.table, Int{iterations}, Int{move.iterations}, Int{move.node});
            room = progress.room;
            iterations = Int{};
        }
        steps = steps + move.steps;
        released = released || move.released;
        live = live && !released && iterations < room && !perturbation.is_interior(lanes) &&
               !perturbation.is_imprecise(lanes);
    } while (pace.proceed(8) && live.count() > few);  // a move takes about as long as eight plain steps
    packet = lanes;
    progress.iterations = iterations;
    progress.steps = steps;
    progress.released = select(released, Int{1}, Int{});
}

template <class Step, class Tail, class Watcher, class State>
HWY_FLATTEN void follow_reference(const DeepIterator<Step, float, Tail, Watcher>& iterator,
                                  std::span<InHand<State>*> packet, int few, std::int64_t limit,
                                  ClockPace& pace) {
    Perturbed<Step, PerturbedLanes, Watcher> lanes;
    PerturbedProgress progress;
    for (int lane = 0; InHand<State>* held : packet) {
        State& state = held->sample.state;
        LaneCopy<true>{lane}(lanes, state.perturbed);
        progress.set_left(lane++, limit - state.iteration);
    }
    // Only the plain Mandelbrot set is worth a second copy of the loop.
    constexpr bool is_plain = is_quadratic<Step> && !Watcher::active;
    if (is_plain && iterator.rules.table.long_lengths == nullptr && iterator.rules.laps.from < 0)
        run_perturbed_packet<is_plain>(iterator.rules, lanes, few, pace, progress);
    else
        run_perturbed_packet<false>(iterator.rules, lanes, few, pace, progress);

    int slowest = 0;
    for (int lane = 0; lane < std::ssize(packet); ++lane)
        slowest = std::max(slowest, progress.steps.lane(lane));
    for (int lane = 0; InHand<State>* held : packet) {
        State& state = held->sample.state;
        fathom::Perturbed<Step, float, Watcher> sample;
        LaneCopy<false>{lane}(lanes, sample);
        state.iteration = limit - progress.left[lane] + progress.iterations.lane(lane);
        iterator.store(state, sample, progress.released.lane(lane) != 0);
        held->steps += progress.steps.lane(lane++);
        held->lane_steps += slowest;
    }
}

template <class Step, class T, class Watcher>
void advance_packets(const DirectIterator<Step, T, Watcher>& iterator,
                     const Batch<DirectIterator<Step, T, Watcher>>& batch) {
    ClockPace pace{batch.deadline};
    advance_direct(iterator.loop, batch, pace, [&](const auto& state) HWY_ATTR {
        return all_of(state.fate == Fate::running, state.iteration < batch.limit);
    });
}

template <class Step, class Tail, class Watcher>
void advance_packets(const DeepIterator<Step, float, Tail, Watcher>& iterator,
                     const Batch<DeepIterator<Step, float, Tail, Watcher>>& batch) {
    ClockPace pace{batch.deadline};
    const auto running = [&](const auto& state, int released) HWY_ATTR {
        return all_of(state.released == released, state.fate == Fate::running, state.iteration < batch.limit);
    };
    in_packets<PerturbedLanes::size>(
        batch.samples, pace, [&](const auto& state) HWY_ATTR { return running(state, 0); },
        [&](auto packet, int few) HWY_ATTR { follow_reference(iterator, packet, few, batch.limit, pace); });
    advance_direct(iterator.tail, batch, pace, [&](const auto& state) HWY_ATTR { return running(state, 1); });
}
