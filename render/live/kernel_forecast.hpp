#pragma once

#include <optional>

#include "render/device/backend.hpp"
#include "render/frame/plan.hpp"
#include "render/live/request.hpp"

namespace fathom {

// A typed formula needs another kernel wherever a zoom changes its arithmetic, and a deep one takes seconds
// to compile. This has them compiled on the way there.
class KernelForecast {
public:
    // For a view that is zooming in, and whose plan is `now`: the plan of a kernel that it will soon need,
    // unless that has been named before.
    [[nodiscard]] const Plan* look_ahead(const LiveRequest& request, const Plan& now,
                                         const DeviceInfo& device);

private:
    double looked_at_ = 0;  // log₂ of the zoom
    std::optional<Plan> ordered_;
};

// Starts to compile a typed plan's kernel. A failure is left for the picture that needs it to report.
void order_kernel(Backend& backend, const Plan& plan);

}  // namespace fathom
