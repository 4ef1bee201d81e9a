// The inner loop of direct iteration, for plain numbers and SIMD lanes alike. This text has no include guard
// or namespace: direct.hpp includes it once, and the CPU back end once more for each instruction set.

// z² + c in three fused operations and a doubling. Once z has overflowed, its real part stays infinite or
// NaN.
template <class Real>
HOST_DEVICE Complex<Real> square_and_add(const Complex<Real>& z, const Complex<Real>& c) {
    return {fma(z.re, z.re, fma(-z.im, z.im, c.re)), fma(twice(z.re), z.im, c.im)};
}

template <class Real>
struct DirectOrbit {
    Complex<Real> z;
    Complex<Real> c;
    Complex<Real> anchor;  // an earlier z: meeting it again means a cycle
    IntFor<Real> rounds{};
};

template <class Mask>
struct RoundEnd {
    Mask escaped;
    Mask cycled;
};

// Moves the lanes that stay on to z, and looks for cycles.
template <class Real, class Mask>
HOST_DEVICE RoundEnd<Mask> end_round(DirectOrbit<Real>& orbit, const Complex<Real>& z,
                                     const Real& cycle_tolerance, const Mask& live, const Mask& stays) {
    using Int = IntFor<Real>;
    const Complex<Real> gap = z - orbit.anchor;
    const Mask cycled = stays && abs(gap.re) + abs(gap.im) < cycle_tolerance;
    assign(stays, orbit.z, z);

    // Brent's method: moving the anchor after 1, 2, 4… rounds finds a cycle of any length.
    const Int before = orbit.rounds;
    orbit.rounds = select(stays, (before + Int{1}) & Int{direct_round_wrap}, before);
    assign(stays && (orbit.rounds & before) == Int{0}, orbit.anchor, z);
    return {live && !stays, cycled};
}

// Takes the `live` lanes one round further. Testing only here, and not after every step, halves the work. An
// orbit that escapes is left where the round began, so that its last steps can be taken again one by one.
template <class Real, class Mask>
HOST_DEVICE RoundEnd<Mask> direct_round(DirectOrbit<Real>& orbit, const Real& bailout_squared,
                                        const Real& cycle_tolerance, const Mask& live) {
    Complex<Real> z = orbit.z;
    FATHOM_UNROLL
    for (int step = 0; step < direct_round_steps; ++step)
        z = square_and_add(z, orbit.c);

    const Mask stays = live && norm(z) < bailout_squared;  // false for NaN too
    return end_round(orbit, z, cycle_tolerance, live, stays);
}
