#include "render/frame/critical_orbit.hpp"

#include "render/base/native.hpp"
#include "render/frame/typed_plan.hpp"
#include "render/scene/families.hpp"

namespace fathom {

CriticalOrbit::CriticalOrbit(const Plan& plan)
    : formula_{plan.formula}, ended_{!formula_.julia || formula_.typed},
      fate_{.bounded = !ended_, .lingers = has_lingering_orbits(plan)} {}

bool CriticalOrbit::advance(std::int64_t most_steps) {
    if (ended_ || steps_ >= most_steps)
        return false;
    const Rule rule = rule_of(formula_);
    const Complex<double> c = formula_.julia->to_doubles();
    const double bailout_squared = std::max(4.0, norm(c));
    run_natively([&] {
        constexpr int bout = 1 << 17;
        const Complex<double> anchor = z_;
        Complex<double> z = z_;
        int taken = 0;
        do
            z = next_in_orbit(rule, z, c);
        while (++taken < bout && norm(z) <= bailout_squared && norm(z - anchor) > 0x1p-106);
        z_ = z;
        steps_ += taken;
        ended_ = taken < bout;
    });
    if (norm(z_) > bailout_squared) {
        fate_ = {.escape_count = steps_};
        ended_ = true;
    }
    return true;
}

}  // namespace fathom
