#pragma once

#include "render/cpu/workers.hpp"
#include "render/frame/samplers.hpp"
#include "render/frame/slice.hpp"

namespace fathom {

[[nodiscard]] SliceResult iterate_on_cpu(Workers& workers, const AnySampler& sampler, const Slice& slice);

}  // namespace fathom
