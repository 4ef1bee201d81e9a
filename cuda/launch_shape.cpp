#include "cuda/launch_shape.hpp"

#include <algorithm>

#include "cuda/kernels/kernels.hpp"

namespace fathom {
namespace {

cudaFuncAttributes attributes_of(const void* kernel) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel));
    return attributes;
}

std::int64_t divide_up(std::int64_t value, std::int64_t divisor) {
    return (value + divisor - 1) / divisor;
}

}  // namespace

int device_attribute(cudaDeviceAttr attribute, int device) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

LaunchShape shape_launch(const AnySampler& sampler, const LaunchConfig& launch, std::int64_t items,
                         const DeviceInfo& device) {
    LaunchShape shape;
    shape.kernel = std::visit([]<class S>(const S&) { return iterate_kernel<S>(); }, sampler);
    shape.block_size = std::clamp(launch.block_size, 1, attributes_of(shape.kernel).maxThreadsPerBlock);
    int per_multiprocessor = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, shape.kernel, shape.block_size,
                                                        0));
    shape.resident_blocks = per_multiprocessor * device.processors;
    shape.blocks = std::max<std::int64_t>(divide_up(items, shape.block_size), 1);
    if (launch.mapping != ThreadMapping::per_pixel)
        shape.blocks = std::min<std::int64_t>(shape.blocks, shape.resident_blocks);
    return shape;
}

LaunchReport describe_launch(const AnySampler& sampler, const LaunchConfig& launch, Extent extent,
                             const DeviceInfo& device) {
    const std::int64_t items = divide_up(extent.width, Scan::patch_width) *
                               divide_up(extent.height, Scan::patch_height) * Scan::patch_items;
    const LaunchShape shape = shape_launch(sampler, launch, items, device);
    const cudaFuncAttributes attributes = attributes_of(shape.kernel);
    const int warp = device_attribute(cudaDevAttrWarpSize, device.index);
    const int most_warps = device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor, device.index) / warp;
    const int most_blocks = device_attribute(cudaDevAttrMaxBlocksPerMultiprocessor, device.index);
    const auto block_warps = static_cast<int>(divide_up(shape.block_size, warp));
    const int blocks = shape.resident_blocks / device.processors;

    // The kernels use no shared memory, so if neither warps nor blocks have run out, registers have.
    const char* limit = (blocks + 1) * block_warps > most_warps ? "warps"
                        : blocks == most_blocks                 ? "blocks"
                                                                : "registers";
    return {.kernel = std::visit([]<class S>(const S&) { return S::name; }, sampler),
            .block_size = shape.block_size,
            .max_block_size = attributes.maxThreadsPerBlock,
            .blocks = shape.blocks,
            .idle_threads = divide_up(items, shape.block_size) * shape.block_size - extent.area(),
            .registers = attributes.numRegs,
            .blocks_per_multiprocessor = blocks,
            .occupancy = static_cast<double>(blocks * block_warps) / most_warps,
            .occupancy_limit = limit};
}

}  // namespace fathom
