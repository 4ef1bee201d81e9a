#pragma once

// The Observer policy: what a sample gathers besides its count. observer-inl.hpp has the notes that it takes
// on the way, and detail.hpp turns them into a Detail.

#include "render/iterate/step.hpp"
#include "render/math/matrix2.hpp"

namespace fathom {

// Gathers nothing, and costs nothing.
struct NoObserver {
    static constexpr bool active = false;
    static constexpr bool keeps_trail = false;
};

// Derivatives are taken per 2^exponent of the plane, about a pixel, so that they fit a float.
struct SlopeUnit {
    int exponent = 0;
    Matrix2<float> axes;  // PixelToPlane's, in that unit
};

// Gathers the distance alone, as relief and outlines need. With no room for a trail its kernels have fewer
// registers, so more of their warps fit a multiprocessor.
struct DistanceObserver {
    static constexpr bool active = true;
    static constexpr bool keeps_trail = false;

    SlopeUnit unit;

    HOST_DEVICE static constexpr Channels channels() { return {.distance = true}; }
};

// Gathers any channels.
struct Observer {
    static constexpr bool active = true;
    static constexpr bool keeps_trail = true;

    SlopeUnit unit;
    Channels wanted;

    HOST_DEVICE Channels channels() const { return wanted; }
};

// The textures forget old iterates. All the pixels of a deep view share their first thousands, and an average
// over the whole orbit would be flat.
inline constexpr float texture_kept = 0.933032992F;  // 2^−0.1 remains after each iteration

// So direct iteration gathers a texture only afterwards, by taking its last 80 to 160 steps again. What came
// before them has faded to 2⁻⁸.
inline constexpr int replayed_rounds = 5;

inline constexpr int age_wrap = (1 << 29) - 1;  // nodes know their lengths only modulo this plus one
inline constexpr float never_close = 0x1p100F;

#include "render/iterate/observer-inl.hpp"

}  // namespace fathom
