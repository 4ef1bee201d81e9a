#include "render/colour/colour_space.hpp"

#include <algorithm>
#include <cmath>

namespace fathom {

float light_of(float code) {
    const float level = code / 255;
    return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}

LinearRgb to_linear(Srgb8 colour) {
    return {light_of(colour.red), light_of(colour.green), light_of(colour.blue)};
}

LinearRgb to_linear(Oklab colour) {
    const auto cube = [](float x) { return x * x * x; };
    const auto clip = [](float x) { return std::clamp(x, 0.0F, 1.0F); };
    const float l = cube(colour.lightness + 0.3963377774F * colour.a + 0.2158037573F * colour.b);
    const float m = cube(colour.lightness - 0.1055613458F * colour.a - 0.0638541728F * colour.b);
    const float s = cube(colour.lightness - 0.0894841775F * colour.a - 1.2914855480F * colour.b);
    return {clip(4.0767416621F * l - 3.3077115913F * m + 0.2309699292F * s),
            clip(-1.2684380046F * l + 2.6097574011F * m - 0.3413193965F * s),
            clip(-0.0041960863F * l - 0.7034186147F * m + 1.7076147010F * s)};
}

Oklab to_oklab(LinearRgb colour) {
    const auto [red, green, blue] = colour;
    const float l = std::cbrt(0.4122214708F * red + 0.5363325363F * green + 0.0514459929F * blue);
    const float m = std::cbrt(0.2119034982F * red + 0.6806995451F * green + 0.1073969566F * blue);
    const float s = std::cbrt(0.0883024619F * red + 0.2817188376F * green + 0.6299787005F * blue);
    return {0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
            1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
            0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

Srgb8 to_srgb8(LinearRgb colour) {
    const auto byte = [](float light) { return static_cast<std::uint8_t>(std::lround(srgb_code(light))); };
    return {byte(colour.red), byte(colour.green), byte(colour.blue)};
}

}  // namespace fathom
