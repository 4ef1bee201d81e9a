#pragma once

#include "render/fractal/general/deep_sampler.hpp"
#include "render/fractal/general/direct_sampler.hpp"
#include "render/fractal/general/families.hpp"
#include "render/fractal/lens.hpp"

namespace fathom::general {

template <class Real>
[[nodiscard]] Complex<Real> rounded(const DecimalComplex& z) {
    return complex_cast<Real>(Complex<double>{z.re.to_double(), z.im.to_double()});
}

template <class Real, bool Detailed>
[[nodiscard]] DirectSampler<Real, Detailed> make_direct_sampler(const Formula& formula, const Lens& lens,
                                                                const Channels& channels) {
    return {.rule = rule_of(formula),
            .placement = placement_cast<Real>(lens.placement()),
            .escape = Escape<Real>{formula.escape_radius},
            .julia = formula.julia.has_value(),
            .julia_c = rounded<Real>(formula.julia.value_or(DecimalComplex{})),
            .channels = channels};
}

// `tables` are those of a Reference with that anchor, in the memory of the back end that will run it.
template <class Real, bool Detailed>
[[nodiscard]] DeepSampler<Real, Detailed>
make_deep_sampler(const Formula& formula, const Lens& lens, const Channels& channels,
                  const DecimalComplex& anchor, const Tables<Real>& tables) {
    return {.rule = rule_of(formula),
            .placement = placement_cast<Real>(lens.placement(anchor)),
            .escape = Escape<Real>{formula.escape_radius},
            .julia = formula.julia.has_value(),
            .reference_c = rounded<Leading<Real>>(formula.julia.value_or(anchor)),
            .gain_factor = static_cast<Leading<Real>>(gain_factor(formula.power)),
            .channels = channels,
            .tables = tables};
}

}  // namespace fathom::general
