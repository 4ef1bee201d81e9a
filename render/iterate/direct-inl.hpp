// The inner loops of direct iteration, for plain numbers and SIMD lanes alike. `Loop` is a DirectLoop.

template <class Step, class Real, class Watcher>
struct DirectOrbit {
    using Notes = std::conditional_t<Watcher::active, DirectNotes<Step, Real, Watcher::keeps_trail>, Filler>;

    Complex<Real> z;
    Complex<Real> c;
    Complex<Real> anchor;  // an earlier z: meeting it again means a cycle
    IntFor<Real> rounds{};
    Notes notes{};
};

// Testing for escape only after a round, and not after every step, halves the work.
template <class Real>
HOST_DEVICE Complex<Real> after_round(Quadratic step, Complex<Real> z, const Complex<Real>& c) {
    FATHOM_GPU_UNROLL(direct_round_steps)
    for (int taken = 0; taken < direct_round_steps; ++taken)
        z = next_value(step, z, c);
    return z;
}

// A round that also carries the derivative along.
template <class Real, class Float>
HOST_DEVICE Complex<Real> after_round(Quadratic step, Complex<Real> z, const Complex<Real>& c,
                                      Slope<Quadratic, Float>& slope, const Float& source) {
    Complex<Float>& derivative = slope.columns[0];
    if (any(Float{} < source)) {
        FATHOM_GPU_UNROLL(4)
        for (int taken = 0; taken < direct_round_steps; ++taken) {
            derivative = tangent_at(step, leading(z)).carry(derivative, {source, Float{}});
            z = next_value(step, z, c);
        }
        return z;
    }
    // With nothing added in between, the factors 2 can all be applied at once.
    FATHOM_GPU_UNROLL(direct_round_steps)
    for (int taken = 0; taken < direct_round_steps; ++taken) {
        derivative = derivative * leading(z);
        z = next_value(step, z, c);
    }
    derivative = derivative * Float{static_cast<float>(1 << direct_round_steps)};
    return z;
}

template <class Real>
HOST_DEVICE Complex<Real> repeat_rule(const Rule rule, Complex<Real> z, const Complex<Real>& c) {
    FATHOM_GPU_UNROLL(4)
    for (int taken = 0; taken < direct_round_steps; ++taken)
        z = next_value(rule, z, c);
    return z;
}

template <class Real, class Float>
HOST_DEVICE Complex<Real> repeat_rule(const Rule rule, Complex<Real> z, const Complex<Real>& c,
                                      Slope<Rule, Float>& slope, const Float& source) {
    auto& [by_re, by_im] = slope.columns;
    FATHOM_GPU_UNROLL(2)
    for (int taken = 0; taken < direct_round_steps; ++taken) {
        const Tangent<Rule, Float> tangent = tangent_at(rule, leading(z));
        by_re = tangent.carry(by_re, {source, Float{}});
        if (!rule.is_holomorphic())
            by_im = tangent.carry(by_im, {Float{}, source});
        z = next_value(rule, z, c);
    }
    if (rule.is_holomorphic())
        by_im = {-by_re.im, by_re.re};
    return z;
}

// The commonest rules are spelt out, so that their loops have no branches. That is not worth its code where
// a float pair's arithmetic dwarfs them, or a CPU predicts them beside a derivative's.
template <class Real, class... Derivative>
HOST_DEVICE Complex<Real> after_round(const Rule& rule, const Complex<Real>& z, const Complex<Real>& c,
                                      Derivative&... derivative) {
    if constexpr (!std::is_same_v<Real, FloatPair> && (is_gpu_code || sizeof...(derivative) == 0)) {
        if (rule.is_holomorphic() && rule.power == 2)
            return repeat_rule({}, z, c, derivative...);
        if (rule.is_holomorphic() && rule.power == 3)
            return repeat_rule({.power = 3}, z, c, derivative...);
        if (rule.power == 2 && rule.before.re && rule.before.im && !rule.conjugate)
            return repeat_rule({.before = {true, true}}, z, c, derivative...);
        if (rule.power == 2 && !rule.before.any())
            return repeat_rule({.conjugate = rule.conjugate, .after = rule.after}, z, c, derivative...);
    }
    return repeat_rule(rule, z, c, derivative...);
}

// Steps the lanes that are `inside` until they are not, for a round at most, and takes notes of every step.
// Returns the number of steps.
template <class Loop, class Real, class Notes, class Mask>
HOST_DEVICE IntFor<Real> step_out(const Loop& loop, Complex<Real>& z, const Complex<Real>& c, Notes& notes,
                                  Mask inside, [[maybe_unused]] bool textured = true) {
    using Int = IntFor<Real>;
    Int steps{};
    FATHOM_GPU_UNROLL(Loop::is_plain ? direct_round_steps : 1)
    for (int step = 0; step < direct_round_steps; ++step) {
        inside = inside && norm(z) < Real{loop.bailout_squared};
        if (!any(inside))
            break;
        if constexpr (Loop::observed) {
            Channels channels = loop.observer.channels();
            channels.texture = textured ? channels.texture : Texture::none;
            if constexpr (Loop::keeps_trail)
                notes.trail.visit(inside, channels, rough(z), rough(z), Int{});
            if (channels.distance)
                notes.slope.carry(inside, tangent_at(loop.step, leading(z)), LeadFor<Real>{loop.source});
        }
        assign(inside, z, next_value(loop.step, z, c));
        steps = select(inside, steps + Int{1}, steps);
    }
    return steps;
}

// A round, by the quickest loop that takes the notes that are wanted.
template <class Loop, class Real, class Notes>
HOST_DEVICE Complex<Real> take_round(const Loop& loop, Complex<Real> z, const Complex<Real>& c,
                                     Notes& notes) {
    if (loop.looks_at_every_step()) {
        const auto all = IntFor<Real>{} == IntFor<Real>{};
        (void)step_out(loop, z, c, notes, all, false);
    } else if constexpr (Loop::observed) {
        const LeadFor<Real> source{loop.round_source};
        z = loop.observer.channels().distance ? after_round(loop.step, z, c, notes.slope, source)
                                              : after_round(loop.step, z, c);
    } else {
        z = after_round(loop.step, z, c);
    }
    if constexpr (Loop::observed)
        notes.end_round(loop.observer.channels(), z);
    return z;
}

// An orbit that escapes is left where its last round began. This takes it on to the very step, and returns
// how many that took.
template <class Loop, class Step, class Real, class Watcher, class Mask>
HOST_DEVICE IntFor<Real> retrace(const Loop& loop, DirectOrbit<Step, Real, Watcher>& orbit,
                                 const Mask& escaped) {
    if constexpr (Watcher::keeps_trail) {
        using Int = IntFor<Real>;
        const Texture texture = loop.observer.channels().texture;
        Complex<Real> z = orbit.notes.older;
        for (Int round{}; any(escaped && round < orbit.notes.rounds); round = round + Int{1}) {
            const Mask replays = escaped && round < orbit.notes.rounds;
            FATHOM_NO_UNROLL
            for (int step = 0; step < direct_round_steps; ++step) {
                orbit.notes.trail.visit_texture(replays, texture, rough(z), rough(z));
                z = next_value(loop.step, z, orbit.c);
            }
        }
    }
    return step_out(loop, orbit.z, orbit.c, orbit.notes, escaped);
}

template <class Real>
HOST_DEVICE auto meets(const Complex<Real>& z, const Complex<Real>& anchor, const Real& tolerance) {
    return abs(z.re - anchor.re) < tolerance && abs(z.im - anchor.im) < tolerance;
}

// Brent's method: moving the anchor after 1, 2, 4… bouts finds a cycle of any length.
template <class Int>
HOST_DEVICE auto anchor_moves(const Int& rounds) {
    return (rounds & (rounds - Int{1})) == Int{0} && Int{direct_bout_rounds - 1} < rounds;
}
