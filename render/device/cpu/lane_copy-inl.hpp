// Copies a sample's state into one lane of a packet, or back. Like lanes-inl.hpp, this text is included once
// for each instruction set.

template <bool into_lane>
struct LaneCopy {
    int lane;

    template <class T, int vectors, class Scalar>
    HWY_INLINE void operator()(Lanes<T, vectors>& lanes, Scalar& value) const {
        if constexpr (into_lane)
            lanes.set_lane(lane, value);
        else
            value = static_cast<Scalar>(lanes.lane(lane));
    }

    template <class Real>
    HWY_INLINE void operator()(Complex<Real>& lanes, auto& z) const {
        (*this)(lanes.re, z.re);
        (*this)(lanes.im, z.im);
    }

    template <class Rough>
    HWY_INLINE void operator()(Trail<Rough>& lanes, auto& trail) const {
        (*this)(lanes.texture, trail.texture);
        (*this)(lanes.log_closest, trail.log_closest);
        (*this)(lanes.age, trail.age);
    }

    template <class Step, class Float>
    HWY_INLINE void operator()(Slope<Step, Float>& lanes, auto& slope) const {
        for (int column = 0; column < slope_columns<Step>; ++column)
            (*this)(lanes.columns[column], slope.columns[column]);
        (*this)(lanes.exponent, slope.exponent);
    }

    template <class Step, class Real, class Watcher>
    HWY_INLINE void operator()(DirectOrbit<Step, Real, Watcher>& lanes, auto& orbit) const {
        (*this)(lanes.z, orbit.z);
        if constexpr (into_lane)
            (*this)(lanes.c, orbit.c);
        (*this)(lanes.anchor, orbit.anchor);
        (*this)(lanes.rounds, orbit.rounds);
        if constexpr (Watcher::active)
            (*this)(lanes.notes.slope, orbit.notes.slope);
        if constexpr (Watcher::keeps_trail) {
            (*this)(lanes.notes.older, orbit.notes.older);
            (*this)(lanes.notes.recent, orbit.notes.recent);
            (*this)(lanes.notes.rounds, orbit.notes.rounds);
            (*this)(lanes.notes.trail, orbit.notes.trail);
        }
    }

    template <class Step, class Real, class Watcher>
    HWY_INLINE void operator()(Perturbed<Step, Real, Watcher>& lanes, auto& sample) const {
        (*this)(lanes.z, sample.z);
        (*this)(lanes.c, sample.c);
        (*this)(lanes.exponent, sample.exponent);
        (*this)(lanes.node, sample.node);
        (*this)(lanes.sensitivity.gain, sample.sensitivity.gain);
        (*this)(lanes.sensitivity.gain_exponent, sample.sensitivity.gain_exponent);
        (*this)(lanes.sensitivity.dip, sample.sensitivity.dip);
        (*this)(lanes.sensitivity.error, sample.sensitivity.error);
        if constexpr (!is_quadratic<Step>) {
            (*this)(lanes.closest.exponent, sample.closest.exponent);
            (*this)(lanes.closest.gain_exponent, sample.closest.gain_exponent);
        }
        if constexpr (Watcher::active)
            (*this)(lanes.notes.slope, sample.notes.slope);
        if constexpr (Watcher::keeps_trail)
            (*this)(lanes.notes.trail, sample.notes.trail);
    }
};
