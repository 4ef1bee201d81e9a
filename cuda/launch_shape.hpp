#pragma once

#include "cuda/check.hpp"
#include "render/base/extent.hpp"
#include "render/frame/device.hpp"
#include "render/frame/launch.hpp"
#include "render/frame/samplers.hpp"

namespace fathom {

// The grid for one launch of a sampler's kernel.
struct LaunchShape {
    const void* kernel = nullptr;
    int block_size = 0;
    std::int64_t blocks = 0;
    int resident_blocks = 0;  // that the card can hold at once
};

// These ask the runtime about the calling thread's device, which must be `device`.
[[nodiscard]] LaunchShape shape_launch(const AnySampler& sampler, const LaunchConfig& launch,
                                       std::int64_t items, const DeviceInfo& device);
[[nodiscard]] LaunchReport describe_launch(const AnySampler& sampler, const LaunchConfig& launch,
                                           Extent extent, const DeviceInfo& device);

[[nodiscard]] int device_attribute(cudaDeviceAttr attribute, int device);

}  // namespace fathom
