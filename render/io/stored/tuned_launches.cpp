#include "render/io/stored/tuned_launches.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "render/base/limits.hpp"
#include "render/frame/tuning/names.hpp"

namespace fathom {
namespace {

std::string key_of(const DeviceInfo& device, std::string_view kernel) {
    return fmt::format("launch/{}/{}", device.name, kernel);
}

template <class Enum>
bool read_name(std::istream& words, const auto& names, Enum& value) {
    std::string word;
    words >> word;
    const auto found = std::find(names.begin(), names.end(), word);
    value = static_cast<Enum>(found - names.begin());
    return found != names.end();
}

bool read_count(std::istream& words, int most, int& value) {
    return words >> value && value >= 1 && value <= most;
}

}  // namespace

std::optional<LaunchConfig> TunedLaunches::recall(const DeviceInfo& device, std::string_view kernel,
                                                  LaunchConfig launch) const {
    std::istringstream words{preferences_.get(key_of(device, kernel)).value_or("")};
    const bool sound = device.is_gpu() ? read_count(words, limits::max_block_size, launch.block_size) &&
                                             read_name(words, shape_names, launch.shape) &&
                                             read_name(words, mapping_names, launch.mapping)
                                       : read_count(words, max_cpu_tile, launch.cpu_tile);
    return sound ? std::optional{launch} : std::nullopt;
}

void TunedLaunches::remember(const DeviceInfo& device, std::string_view kernel, const LaunchConfig& launch) {
    preferences_.set(key_of(device, kernel), device.is_gpu()
                                                 ? fmt::format("{} {} {}", launch.block_size,
                                                               name_of(launch.shape), name_of(launch.mapping))
                                                 : std::to_string(launch.cpu_tile));
}

}  // namespace fathom
