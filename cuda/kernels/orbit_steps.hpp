#pragma once

#include "render/reference/transform/transform_tables.hpp"

namespace fathom {

// In a cache line of its own, so that teams do not queue for one.
struct alignas(128) TeamCounter {
    unsigned arrivals;
};

// The kernel that runs a StepJob of that shape, in blocks of step_block_size. Each row of its grid is a team.
// It takes (StepJob, a zeroed TeamCounter for each), and needs a cooperative launch: blocks that wait for one
// another must all be resident.
[[nodiscard]] const void* orbit_steps_kernel(TransformShape shape);

}  // namespace fathom
