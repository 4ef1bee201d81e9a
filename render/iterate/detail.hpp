#pragma once

// Turns an Observer's notes into a sample's Detail.

#include "render/iterate/escape.hpp"
#include "render/iterate/observer.hpp"
#include "render/iterate/pixel_to_plane.hpp"

namespace fathom {

// Rises smoothly from 0 at each whole number to 1 halfway to the next.
HOST_DEVICE float smooth_wave(float phase) {
    const float ramp = abs(2 * (phase - std::floor(phase)) - 1);
    return 1 - ramp * ramp * (3 - 2 * ramp);
}

// In [0, 1], like the next.
HOST_DEVICE float texture_value(const Trail<float>& trail, Texture texture) {
    // An orbit that lingers on a cycle builds up a large sum, which would saturate any curve but a wave.
    constexpr float waves_per_sum = 1.0F / 12;
    return texture == Texture::stripes ? smooth_wave(fma(trail.texture, waves_per_sum, 0.25F))
                                       : trail.texture;
}

// Of a sample that has not escaped by `iteration`.
HOST_DEVICE float interior_value(const Trail<float>& trail, std::int64_t iteration, InteriorStyle style) {
    if (style == InteriorStyle::closest_approach) {
        // A smooth wave in the logarithm, which looks alike in a minibrot of any size.
        constexpr float octaves_per_wave = 6;
        return smooth_wave(trail.log_closest / (2 * octaves_per_wave));
    }
    // Multiples of the golden ratio keep neighbouring periods far apart.
    constexpr std::uint32_t golden_ratio = 0x9e3779b9;
    const auto closest_at = static_cast<std::uint32_t>((iteration - trail.age) & age_wrap);
    return static_cast<float>(closest_at * golden_ratio) * 0x1p-32F;
}

// Either style brings the atom domain along, for layers that have the other.
HOST_DEVICE Detail interior_detail(const Trail<float>& trail, std::int64_t iteration, InteriorStyle style) {
    if (style == InteriorStyle::flat)
        return {};
    return {.texture = interior_value(trail, iteration, style),
            .angle = interior_value(trail, iteration, InteriorStyle::atom_domain)};
}

// How far a sample moves in the plane, in that unit, for a pixel to the right and a pixel down.
template <class Real>
HOST_DEVICE Matrix2<float> pixel_axes(const SlopeUnit& unit, const PixelToPlane<Real>& view,
                                      Position position) {
    if (view.projection == Projection::flat)
        return unit.axes;
    const PixelToPlane<float> polar{{},          {1, 0, 0, 1},          0, view.projection,
                                    view.corner, view.radians_per_pixel};
    // A step right turns the spoke, and a step down shortens it.
    const Complex<float> spoke = polar.locate(position) * view.radians_per_pixel;
    return unit.axes * Matrix2<float>{-spoke.im, -spoke.re, spoke.re, -spoke.im};
}

// The distance estimate |z|·ln|z| / |∇|z||, along that gradient, in pixels. z is far outside.
template <class Step, class Float>
HOST_DEVICE Complex<float> distance_estimate(const Complex<float>& z, Slope<Step, Float> slope,
                                             const Matrix2<float>& axes) {
    slope.rescale(slope.size());
    const Complex<float> by_re = rough(slope.columns[0]);
    Complex<float> by_im{-by_re.im, by_re.re};
    if constexpr (is_folded<Step>)
        by_im = rough(slope.columns[1]);

    // This is |z| times the gradient.
    const Complex<float> in_plane{fma(z.re, by_re.re, z.im * by_re.im), fma(z.re, by_im.re, z.im * by_im.im)};
    Complex<float> gradient = Matrix2<float>{axes.a, axes.c, axes.b, axes.d} * in_plane;
    const int shift = exponent_of(max_norm(gradient));
    gradient = scale(gradient, -shift);

    constexpr float half_ln2 = 0.346573590F;
    const float size = norm(z);
    const int size_exponent = exponent_of(size);
    const float length = scale(size, -size_exponent) * rough_log2(size) * half_ln2;
    // The clamp leaves the colourer room to square the result.
    const int exponent = max(-50, min(size_exponent - shift - slope.exponent, 50));
    return gradient * scale(length * rough_reciprocal(max(norm(gradient), 1.0F)), exponent);
}

// arg(z) / 2π where an orbit that has passed the bailout with z passes the escape radius.
template <class Step>
HOST_DEVICE float escape_angle(const Step& step, const Escape& escape, Complex<float> z) {
    for (float past = escape.stops_short ? escape.overshoot(rough_log2(norm(z))) : 0; past < 0; ++past)
        z = next_value(step, z * rough_rsqrt(norm(z)), Complex<float>{});
    return rough_turns(z);
}

// The texture of an orbit that is at z, far outside. It ends where |z| passes 2^log_radius, and blending in
// that iterate by how narrowly it does so makes the texture continuous where counts change.
template <class Step>
HOST_DEVICE float final_texture(const Step& step, const Escape& escape, Texture texture, Trail<float> trail,
                                Complex<float> z) {
    const float log_log_radius = min(max(escape.log_log_radius, 4.0F), 4.9068906F);  // R from 2⁸ to 2¹⁵
    float past = (rough_log2(rough_log2(norm(z))) - log_log_radius) * escape.steps_per_octave;
    for (; past < 0; ++past) {
        trail.visit_texture(true, texture, z, z);
        z = next_value(step, z, Complex<float>{});
    }
    const float before = texture_value(trail, texture);
    trail.visit_texture(true, texture, z, z);
    return fma(texture_value(trail, texture) - before, max(1 - past, 0.0F), before);
}

}  // namespace fathom
