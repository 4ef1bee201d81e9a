#include "render/io/image/png_decoder.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <png.h>

#include "render/base/errors.hpp"

namespace fathom {

DecodedPng decode_png(std::string_view file, int max_side) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner{&image, png_image_free};
    const auto check = [&](int succeeded) {
        if (succeeded == 0)
            throw InputError{fmt::format("the picture is damaged: {}", image.message)};
    };

    check(png_image_begin_read_from_memory(&image, file.data(), file.size()));
    if (std::cmp_greater(std::max(image.width, image.height), max_side))
        throw InputError{fmt::format("the picture has a side of more than {} pixels", max_side)};

    image.format = PNG_FORMAT_RGBA;
    DecodedPng decoded{{static_cast<int>(image.width), static_cast<int>(image.height)}};
    decoded.rgba.resize(4 * decoded.size.area());
    check(png_image_finish_read(&image, nullptr, decoded.rgba.data(), 0, nullptr));
    return decoded;
}

}  // namespace fathom
