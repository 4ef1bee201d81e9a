#pragma once

#include "render/iterate/detail.hpp"
#include "render/iterate/typed/bundle.hpp"
#include "render/iterate/typed/outcome.hpp"

namespace fathom::typed {

// Stands in for a Tracker when no channel is wanted.
struct NoTracker {};

// What remains of a texture after that many iterations.
HOST_DEVICE float texture_left(int length) {
    return std::exp2(std::log2(texture_kept) * static_cast<float>(length));
}

// Adds the iterate z to a trail.
template <class Real>
HOST_DEVICE void visit_iterate(Trail<float>& trail, const Channels& channels, const Extended<Real>* z) {
    Bundle<Real, 2> both;
    both.assign(z, 2);
    const Complex<float> heading{static_cast<float>(both.parts[0]), static_cast<float>(both.parts[1])};
    if (norm(heading) < 16)  // it is a number
        trail.visit(true, channels, scale(heading, min(both.exponent, 30)), heading,
                    max(both.exponent, -(1 << 24)));
}

// Follows one orbit's trail, and its derivatives along the image's x and y, to give its Detail.
template <class Real, int capacity>
class Tracker {
public:
    HOST_DEVICE void start(const PixelToPlane<Real>& pixel_to_plane, Position position, const Shape& shape) {
        Complex<Real> along_x = pixel_to_plane.axes * Complex<Real>{Real{1.0F}, Real{}};
        Complex<Real> along_y = pixel_to_plane.axes * Complex<Real>{Real{}, Real{1.0F}};
        if (pixel_to_plane.projection == Projection::exponential) {
            // A step right turns the spoke, and a step down shortens it.
            const Real step{pixel_to_plane.radians_per_pixel};
            const float quarter_turn = 1.57079633F / pixel_to_plane.radians_per_pixel;
            along_x = pixel_to_plane.offset({position.x + quarter_turn, position.y}) * step;
            along_y = pixel_to_plane.offset(position) * -step;
        }
        for (int axis = 0; axis < 2; ++axis) {
            const Complex<Real> along = axis == 0 ? along_x : along_y;
            source_[axis] = {{along.re, along.im}, pixel_to_plane.exponent};
            source_[axis].normalise(2);
            for (int place = 0; place < shape.smooth; ++place)
                slope_[axis].parts[place] = Real{};
            slope_[axis].exponent = source_[axis].exponent;
            gauge_slope_[axis] = {};
        }
        trail_ = {0, never_close, 0};
        earlier_texture_ = 0;
    }

    // Tangents enter a routine linearly, so they go in and come out in units of their own.
    template <class Number>
    HOST_DEVICE void feed(Number* inputs, const Shape& shape) const {
        for (int axis = 0; axis < 2 && shape.tangents; ++axis) {
            Number* tangent = inputs + (axis + 1) * shape.slots();
            const int unit = unit_of(axis);
            for (int part = 0; part < 2; ++part)
                set(tangent[slot::pixel + part], source_[axis].parts[part], source_[axis].exponent - unit);
            for (int place = 0; place < shape.smooth; ++place)
                set(tangent[slot::variables + place], slope_[axis].parts[place],
                    slope_[axis].exponent - unit);
        }
    }

    template <class Number>
    HOST_DEVICE void collect(const Number* outputs, const Shape& shape) {
        for (int axis = 0; axis < 2 && shape.tangents; ++axis) {
            const Number* tangent = outputs + (axis + 1) * shape.slots();
            const int unit = unit_of(axis);
            take(gauge_slope_[axis], tangent + slot::gauges, 2, unit);
            take(slope_[axis], tangent + slot::variables, shape.smooth, unit);
        }
    }

    // After a step.
    template <class Code, class Number>
    HOST_DEVICE void follow(const Code& code, const Number* outputs) {
        collect(outputs, code.shape);
        if (!code.channels.has_trail())
            return;
        const Extended<Real> z[2] = {Extended<Real>{outputs[slot::z]}, Extended<Real>{outputs[slot::z + 1]}};
        earlier_texture_ = trail_.texture;
        visit_iterate(trail_, code.channels, z);
    }

    template <class Code>
    HOST_DEVICE void skip(const Code& code, int index, const Real* terms, int length) {
        for (int axis = 0; axis < 2 && code.shape.tangents; ++axis) {
            apply_skip(code.tables.skips[index], terms, code.shape.smooth, slope_[axis],
                       {source_[axis].parts[0], source_[axis].parts[1]}, source_[axis].exponent);
            slope_[axis].normalise(code.shape.smooth);
        }
        if (!code.channels.has_trail())
            return;
        const SkipTrail passed = code.tables.skip_trails[index];
        const Texture texture = code.channels.texture;
        trail_.add_texture(true, texture, texture == Texture::stripes ? passed.stripes : passed.trap,
                           texture_left(length));
        trail_.add_approach(true, passed.log_closest, passed.age, length);
    }

    HOST_DEVICE Detail detail(const Outcome& outcome, Fate fate, std::int64_t iteration,
                              const Settings<Real>& settings) const {
        const Channels& channels = settings.channels;
        if (fate != Fate::escaped)
            return interior_detail(trail_, iteration + 1, channels.interior);
        Detail detail;
        if (channels.texture != Texture::none) {
            // Blending in the last iterate by the count's fraction makes it continuous where counts change.
            const float before = texture_value({earlier_texture_}, channels.texture);
            detail.texture = fma(texture_value(trail_, channels.texture) - before,
                                 outcome.sample(iteration, settings.bounds).fraction(), before);
        }
        if (channels.distance && !outcome.overflowed()) {
            const float turns = std::atan2(outcome.z.im, outcome.z.re) * 0.159154943F;
            detail.angle = turns < 0 ? min(turns + 1, 1 - 0x1p-24F) : turns;
            detail.distance = distance(outcome, settings.bounds);
        }
        return detail;
    }

private:
    // With m the gauge that ended the orbit, it is m·|ln m| / |∇m|: for m = |z|² the usual estimate.
    HOST_DEVICE Complex<float> distance(const Outcome& outcome, const Bounds& bounds) const {
        const bool converged = outcome.converged(bounds);
        const float gauge = converged ? outcome.now[1] : outcome.now[0];
        Extended<Real> slopes[2];
        for (int axis = 0; axis < 2; ++axis)
            slopes[axis] = converged ? -gauge_slope_[axis].wide(1) : gauge_slope_[axis].wide(0);
        Bundle<Real, 2> gradient;
        gradient.assign(slopes, 2);
        const Complex<float> away{static_cast<float>(gradient.parts[0]),
                                  static_cast<float>(gradient.parts[1])};
        const Extended<float> size{gauge};
        const float length = size.mantissa * max(abs(std::log(gauge)), 0.5F) / max(norm(away), 1.0F);
        // The clamp leaves the colourer room to square the result.
        const int exponent = max(-50, min(size.exponent - gradient.exponent, 50));
        // Nothing, if the gauge was zero or anything has overflowed.
        return length * max_norm(away) < 1e6F ? away * scale(length, exponent) : Complex<float>{};
    }

    HOST_DEVICE int unit_of(int axis) const { return max(slope_[axis].exponent, source_[axis].exponent); }

    HOST_DEVICE static void set(Real& to, Real mantissa, int exponent) { to = scale(mantissa, exponent); }
    HOST_DEVICE static void set(Extended<Real>& to, Real mantissa, int exponent) {
        to = Extended<Real>{mantissa, exponent};
    }

    template <int room>
    HOST_DEVICE static void take(Bundle<Real, room>& bundle, const Real* values, int count, int unit) {
        for (int place = 0; place < count; ++place)
            bundle.parts[place] = values[place];
        bundle.exponent = unit;
        bundle.normalise(count);
    }

    template <int room>
    HOST_DEVICE static void take(Bundle<Real, room>& bundle, const Extended<Real>* values, int count,
                                 int unit) {
        bundle.assign(values, count);
        bundle.exponent = max(bundle.exponent + unit, zero_exponent);
    }

    Bundle<Real, 2> source_[2];  // of the pixel
    Bundle<Real, capacity> slope_[2];
    Bundle<Real, 2> gauge_slope_[2];
    Trail<float> trail_;
    float earlier_texture_;  // before the last iterate
};

}  // namespace fathom::typed
