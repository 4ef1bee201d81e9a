#include "render/live/kernel_forecast.hpp"

#include <stdexcept>

#include "render/device/iterators.hpp"
#include "render/frame/typed_plan.hpp"

namespace fathom {
namespace {

constexpr double doublings_ahead = 20;  // five seconds of a flight
constexpr double doublings_between_looks = 2;

bool have_one_kernel(const Plan& a, const Plan& b) {
    return a.formula == b.formula && a.method == b.method && a.fast_doubles == b.fast_doubles &&
           a.channels == b.channels;
}

}  // namespace

const Plan* KernelForecast::look_ahead(const LiveRequest& request, const Plan& now,
                                       const DeviceInfo& device) {
    const double depth = log2(request.scene.view.zoom.to_wide());
    if (!now.typed || now.method == Method::perturbed ||
        std::abs(depth - looked_at_) < doublings_between_looks)
        return nullptr;
    looked_at_ = depth;
    const View view = zoomed(request.scene.view, request.size, request.focus, doublings_ahead);
    Plan later = choose_plan(request.scene, {view, now.camera.image}, request.plan, device);
    if (!later.typed || have_one_kernel(later, now) || (ordered_ && have_one_kernel(later, *ordered_)))
        return nullptr;
    return &ordered_.emplace(std::move(later));
}

void order_kernel(Backend& backend, const Plan& plan) try {
    (void)backend.is_ready(typed_kernel(plan), Milliseconds{0});
} catch (const std::runtime_error&) {
    return;
}

}  // namespace fathom
