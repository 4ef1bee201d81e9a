#include "render/scene/camera.hpp"

#include <algorithm>
#include <numbers>

namespace fathom {
namespace {

WideReal half_height(const View& view) {
    return WideReal{2.0} / view.zoom.to_wide();
}

double radians_per_pixel(Extent image) {
    return 2 * std::numbers::pi / image.width;
}

// The exponential projection's last radius, as a share of its first.
WideReal last_row_scale(Extent image) {
    return wide_exp2(-radians_per_pixel(image) * image.height / std::numbers::ln2);
}

PixelToPlane<double> place(const Camera& camera, Complex<double> centre, int exponent) {
    const bool flat = camera.projection == Projection::flat;
    const double unit =
        scale(flat ? pixel_size(camera.view, camera.image) : half_height(camera.view), -exponent).narrow();
    return {centre,
            orientation(camera.view) * Matrix2<double>{unit, 0, 0, unit},
            exponent,
            camera.projection,
            {static_cast<float>(camera.image.width) / -2, static_cast<float>(camera.image.height) / -2},
            static_cast<float>(radians_per_pixel(camera.image))};
}

}  // namespace

WideReal Camera::radius() const {
    if (projection == Projection::flat)
        return corner_radius(view, image);
    return half_height(view) * WideReal{largest_stretch(view.skew)};
}

WideReal Camera::innermost_radius() const {
    return projection == Projection::flat ? radius() : radius() * last_row_scale(image);
}

WideReal Camera::finest_pixel() const {
    const WideReal squeeze{smallest_stretch(view.skew)};
    if (projection == Projection::flat)
        return pixel_size(view, image) * squeeze;
    return half_height(view) * squeeze * WideReal{radians_per_pixel(image)} * last_row_scale(image);
}

WideReal Camera::tolerance() const {
    // A small share of a pixel of the same view at 1080 rows, so that a thumbnail, the window and a print all
    // get the same arithmetic; only a poster's pixels are fine enough to ask for more.
    constexpr double share_of_screen_pixel = 1.0 / 400;
    constexpr double share_of_any_pixel = 1.0 / 32;
    const double rows = projection == Projection::flat ? image.height : 1080;
    return finest_pixel() * WideReal{std::min(share_of_screen_pixel * rows / 1080, share_of_any_pixel)};
}

PixelToPlane<double> Camera::pixel_to_plane() const {
    return place(*this, view.centre.to_doubles(), 0);
}

PixelToPlane<double> Camera::pixel_to_plane(const DecimalComplex& anchor) const {
    const WideComplex offset = displacement(anchor, view.centre);
    const int exponent = max(radius(), max_norm(offset)).exponent;
    return place(*this, {scale(offset.re, -exponent).narrow(), scale(offset.im, -exponent).narrow()},
                 exponent);
}

}  // namespace fathom
