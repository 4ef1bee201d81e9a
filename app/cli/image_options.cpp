#include "app/cli/image_options.hpp"

#include <fmt/core.h>

#include "render/base/errors.hpp"
#include "render/base/limits.hpp"
#include "render/base/text.hpp"
#include "render/math/decimal.hpp"

namespace fathom {

Extent parse_size(std::string_view text) {
    const auto side = [](std::string_view part) {
        return static_cast<int>(parse_integer(part, 1, limits::max_image_side));
    };
    for (const std::string_view times : {"x", "X", "\u00d7"})
        if (const std::size_t place = text.find(times); place != std::string_view::npos)
            return {side(text.substr(0, place)), side(text.substr(place + times.size()))};
    throw InputError{fmt::format("'{}' is not a size such as 1920x1080", excerpt(text))};
}

void ImageOptions::declare(Options& options) {
    const auto read_size = [this](std::string_view text) {
        size = parse_size(text);
        size_given = true;
    };
    const auto read_samples = [this](std::string_view text) {
        samples = static_cast<int>(parse_integer(text, 1, limits::max_samples));
        samples_given = true;
    };
    options.heading("Options");
    options.add({.name = "--size",
                 .value_name = "WxH",
                 .help = "The picture's size in pixels.",
                 .read = read_size,
                 .default_text = fmt::format("{}x{}", size.width, size.height)});
    options.add({.name = "--samples",
                 .value_name = "N",
                 .help = "Samples for each pixel that has detail, for anti-aliasing.",
                 .read = read_samples,
                 .default_text = std::to_string(samples)});
}

}  // namespace fathom
