#pragma once

#include <memory>

#include "render/cpu/workers.hpp"
#include "render/fractal/area/area.hpp"

namespace fathom {

// `workers` must outlive it.
[[nodiscard]] std::unique_ptr<PointCounter> make_cpu_point_counter(Workers& workers, const AreaJob& job);

}  // namespace fathom
