#pragma once

#include <functional>
#include <span>

#include "render/io/formats/import.hpp"
#include "render/math/complex.hpp"

namespace fathom::io {

// The f of z ← f(z) + c, for formats that build it from folds, negations and powers.
using Step = std::function<Complex<double>(Complex<double>)>;

// What such formats do to z in one go: absolute values, negations, and then a power.
struct FoldedPower {
    bool abs_re = false;
    bool abs_im = false;
    bool negate_re = false;
    bool negate_im = false;
    int power = 1;

    Complex<double> operator()(Complex<double> z) const;
};

// Sets the scene's formula if every one of `steps` is the same formula of Fathom's; returns false otherwise.
//
// There are many ways to spell one formula, so the steps are recognised by their values. A step may also be a
// known F seen through a symmetry S of the plane: S(f(z)) = F(S(z)). Then S carries the orbit of c under f to
// the orbit of S(c) under F, and the same picture comes from moving the scene's view by S.
[[nodiscard]] bool adopt_formula(std::span<const Step> steps, Import& import);

}  // namespace fathom::io
