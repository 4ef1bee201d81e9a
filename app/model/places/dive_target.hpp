#pragma once

#include <optional>

#include "render/base/task.hpp"
#include "render/scene/view.hpp"

namespace fathom {

// Somewhere for the autopilot to dive to. The depth is in doublings of the zoom.
struct DiveTarget {
    DecimalComplex point;
    double depth = 0;
};

// The pattern of the Mandelbrot set changes only where a dive passes close by a minibrot. This finds one near
// the point, and a depth on the way to it at which the pattern has doubled, or doubled again, or the minibrot
// itself shows; `whim`, from 0 to 1, chooses. Nothing if that would be a long way, or make pictures slow.
[[nodiscard]] std::optional<DiveTarget> dive_target_near(const DecimalComplex& point, const View& view,
                                                         double whim, const Task& task);

}  // namespace fathom
