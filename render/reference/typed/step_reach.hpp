#pragma once

#include <algorithm>
#include <span>

#include "render/formula/compile/compiled.hpp"

namespace fathom::typed {

// How nearly the step from one row is its Jacobian.
struct StepReach {
    WideReal radius;  // of the offsets that meet no fold, cut, pole, branch or test
    WideReal bend;    // at a size u within that, the remainder is at most bend·u of the linear part

    // How large they may be for a relative error below `error`.
    [[nodiscard]] WideReal linear(double error) const {
        return bend.mantissa == 0 ? radius : std::min(radius, WideReal{error} / bend);
    }
};

// The radius is no larger than keeps the remainder below `share` of the linear part.
[[nodiscard]] StepReach step_reach(const Compiled& compiled, std::span<const WideReal> columns,
                                   std::span<const WideReal> jacobian, double share);

}  // namespace fathom::typed
