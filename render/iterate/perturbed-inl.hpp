// What a perturbed sample knows, for plain numbers and SIMD lanes alike. docs/deep-zoom.md derives the
// estimates.

// How strongly a sample's orbit has stretched small differences so far. One estimate answers three questions:
// is the sample inside the set, has rounding moved it too far, and may it go on without the reference?
template <class Rough>
struct Sensitivity {
    using Int = IntFor<Rough>;

    Rough gain{};  // ∏|f′(w)|² = gain · 2^gain_exponent, where w is the sample's full value
    Int gain_exponent{};
    Int dip{};      // the product has been as low as 2^−dip; |dw/dc|² is about the product times 2^dip
    Rough error{};  // Σ |z|² / |dw/dc|² over the roundings so far, in units of the tolerance squared

    // log₂|dw/dc|²
    HOST_DEVICE Int derivative_exponent() const { return gain_exponent + dip; }

    // Records a step that multiplied |dw|² by factor · 2^exponent, and added 2^c_exponent · dc to dw.
    template <class Mask>
    HOST_DEVICE void stretch(const Mask& mask, const Rough& factor, const Int& exponent,
                             const Int& c_exponent) {
        const Rough product = gain * factor;
        const Int shift = exponent_of(product);
        gain = select(mask, scale(product, -shift), gain);
        gain_exponent = select(mask, gain_exponent + exponent + shift, gain_exponent);
        dip = select(mask, max(dip, c_exponent + c_exponent - gain_exponent), dip);
    }

    // Records that z was rounded `times`, at a size of 2^size tolerances.
    template <class Mask>
    HOST_DEVICE void round(const Mask& mask, const Rough& times, const Int& size) {
        error = select(mask, error + scale(times, size + size - derivative_exponent()), error);
    }
};

// One close pass by 0 contracts any orbit of a Julia set, so there contraction counts from just after the
// closest.
template <class Step, class Int>
struct WithClosestPass {
    struct {
        Int exponent;       // of |w| there
        Int gain_exponent;  // Sensitivity's, one step later
    } closest;
};

template <class Int>
struct WithClosestPass<Quadratic, Int> {};

template <class Step, class Rough, class Watcher>
struct WithNotes {
    DeepNotes<Step, Rough, Watcher::keeps_trail> notes;
};

template <class Step, class Rough>
struct WithNotes<Step, Rough, NoObserver> {};

// A sample as an offset z · 2^exponent from the reference orbit, at the start of `node`. What it may do
// without is in its bases, as nvcc miscompiles copies of members that are [[no_unique_address]].
template <class Step, class Real, class Watcher>
struct Perturbed : WithClosestPass<Step, IntFor<Real>>, WithNotes<Step, RoughFor<Real>, Watcher> {
    using Int = IntFor<Real>;
    using Rough = RoughFor<Real>;

    Complex<Real> z;  // 1 ≤ ‖z‖ < 2
    Complex<Real> c;  // the offset from the reference point, in units of 2^c_exponent
    Int exponent{};
    Int node{};
    Sensitivity<Rough> sensitivity;

    // Sets the offset to value · 2^power, in the lanes of `mask`.
    template <class Mask>
    HOST_DEVICE void set(const Mask& mask, const Complex<Real>& value, const Int& power) {
        const Int shift = exponent_of(max_norm(value));
        assign(mask, z, scale(value, -shift));
        exponent = select(mask, power + shift, exponent);
    }
};
