#pragma once

#include "render/iterate/typed/settings.hpp"

namespace fathom::typed {

// Numbers that share an exponent, of which the first `count` are in use.
template <class Real, int capacity>
struct Bundle {
    Real parts[capacity];
    int exponent = 0;
    Filler filler = 0;

    HOST_DEVICE Extended<Real> wide(int place) const { return Extended<Real>{parts[place], exponent}; }

    // ⌊log₂⌋ of the sum of the parts' sizes.
    HOST_DEVICE int size(int count) const {
        decltype(head(Real{})) sum = 0;
        for (int place = 0; place < count; ++place)
            sum += abs(head(parts[place]));
        return sum == 0 ? zero_exponent : exponent + exponent_of(sum);
    }

    HOST_DEVICE void set_unit(int unit, int count) {
        for (int place = 0; place < count; ++place)
            parts[place] = scale(parts[place], exponent - unit);
        exponent = unit;
    }

    HOST_DEVICE void normalise(int count) { set_unit(max(size(count), zero_exponent), count); }

    HOST_DEVICE void assign(const Extended<Real>* values, int count) {
        exponent = zero_exponent;
        for (int place = 0; place < count; ++place)
            exponent = max(exponent, values[place].exponent);
        for (int place = 0; place < count; ++place)
            parts[place] = scale(values[place].mantissa, values[place].exponent - exponent);
    }
};

// Whether each of these complex numbers is as it was, to within a share of its own size.
template <class Real>
HOST_DEVICE bool repeats(const Real* now, const Real* then, int reals, float tolerance) {
    bool same = true;
    for (int re = 0; re < reals; re += 2) {
        const int im = re + 1;
        same = same && abs(head(now[re] - then[re])) + abs(head(now[im] - then[im])) <=
                           tolerance * (abs(head(then[re])) + abs(head(then[im])));
    }
    return same;
}

// Sets `bundle` to 2^a_exponent·A·bundle + 2^b_exponent·B·c, given the rows of [A B]. Both are normalised.
template <class Real, int capacity>
HOST_DEVICE void apply_skip(const Skip& skip, const Real* terms, int count, Bundle<Real, capacity>& bundle,
                            const Complex<Real>& c, int c_exponent) {
    const int own_unit = bundle.exponent + skip.a_exponent;
    const int c_unit = c_exponent + skip.b_exponent;
    const Bundle<Real, capacity> old = bundle;
    bundle.exponent = max(max(own_unit, c_unit), zero_exponent);
    for (int place = 0; place < count; ++place) {
        const Real* row = terms + place * (count + 2);
        Real own = row[0] * old.parts[0];
        for (int other = 1; other < count; ++other)
            own = fma(row[other], old.parts[other], own);
        bundle.parts[place] = scale(own, own_unit - bundle.exponent) +
                              scale(fma(row[count], c.re, row[count + 1] * c.im), c_unit - bundle.exponent);
    }
}

// Adds 2^unit·Q(x, y) to the first two parts, given the factors of x², xy and y² for each.
template <class Real, int capacity>
HOST_DEVICE void add_quadratic(const Real* terms, Real x, Real y, int unit, Bundle<Real, capacity>& bundle) {
    for (int part = 0; part < 2; ++part, terms += 3) {
        const Real sum = fma(fma(terms[0], x, terms[1] * y), x, terms[2] * y * y);
        bundle.parts[part] = bundle.parts[part] + scale(sum, unit - bundle.exponent);
    }
}

}  // namespace fathom::typed
