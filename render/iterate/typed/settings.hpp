#pragma once

// What the iterators of typed formulas are given. They are templates over a Code, which is these settings and
//
//   Real, capacity   the arithmetic, and the most reals that a state can hold
//   tracked_reals    how many of those can have derivatives
//   has_detail       whether a state has room for a Tracker
//   shape            a Shape
//   start, step      (inputs, outputs, the table's row): two routines, for Real and for Extended<Real>
//
// On a GPU the Code is generated, and its shape is a constant. On the CPU it interprets.

#include "render/iterate/pixel_to_plane.hpp"
#include "render/iterate/typed/operations.hpp"

namespace fathom::typed {

// Where a routine's inputs and outputs are. Complex numbers take two places. In a perturbed routine the pixel
// and the variables are offsets from the reference, and the rest are whole values.
namespace slot {

inline constexpr int pixel = 0;
inline constexpr int screen_pixel = 2;

inline constexpr int goes_on = 0;
inline constexpr int gauges = 1;  // what the test holds below a bound, then what it holds above one
inline constexpr int z = 3;

inline constexpr int variables = 5;  // among both

}  // namespace slot

// A skip has these besides its linear ones, if the formula has one smooth variable.
inline constexpr int second_order_terms = 6;

struct Shape {
    int width = 0;          // reals in the variables
    int smooth = 0;         // the first of them, which have derivatives; the rest are counters and flags
    int columns = 0;        // of a row of the reference's table
    bool tangents = false;  // the inputs and outputs are followed by their derivatives along x, then along y
    int watch = 0;          // the last of the reals, which are not the formula's own

    HOST_DEVICE constexpr int slots() const { return slot::variables + width; }
    HOST_DEVICE constexpr int all_slots() const { return slots() * (tangents ? 3 : 1); }
    HOST_DEVICE constexpr int linear_terms() const { return smooth * (smooth + 2); }
    HOST_DEVICE constexpr int skip_terms() const {
        return linear_terms() + (smooth == 2 ? second_order_terms : 0);
    }
};

// The watch over a released sample: two complex variables that follow z, and that every step multiplies by
// its derivative. The step ends the orbit once the error is larger than the spread and could be seen.
namespace watch {

inline constexpr int spread = 2;  // how far z would move if the sample moved by its tolerance
inline constexpr int error = 4;   // how far rounding may have moved z
inline constexpr int reals = 4;
inline constexpr float visible_error = 0x1p-20F;

}  // namespace watch

// The bounds on the gauges; zero where the test has no such part.
struct Bounds {
    float escape = 0;
    float convergence = 0;
    bool by_root = true;  // whether converging is a fate of its own
};

// Numbers within this many octaves of 1 can be squared without an exponent of their own.
template <class Real>
inline constexpr int plain_range = std::is_same_v<Real, double> ? 480 : 50;

// A point of a reference orbit.
struct alignas(16) Row {
    int target = 0;    // the row of the nearest anchor, which samples rebase onto
    int gap_size = 0;  // ⌊log₂⌋ of the distance to it

    // An offset of this size must rebase, even if that makes it larger. It is `always` where an orbit ends.
    // Beside a pole it keeps the reference's leap from swamping a sample that stays behind.
    int forced_size = never;

    int release_size = never;  // an offset that the step from here leaves this large needs no reference

    static constexpr int always = 2 * zero_exponent;
    static constexpr int never = -always;
};

// A run of rows as a map: offset ← 2^a_exponent·(A·offset + 2^−z_limit·Q(offset)) + 2^b_exponent·B·c. Q is a
// quadratic form, or absent.
struct alignas(16) Skip {
    int z_limit = zero_exponent;  // it holds while the sizes of the offset and of c are below these
    int c_limit = zero_exponent;
    int a_exponent = 0;
    int b_exponent = 0;
};

// What the iterates that a skip passes over leave on a Trail.
struct SkipTrail {
    float stripes = 0;
    float trap = 0;
    float log_closest = 0;
    int age = 0;
};

// Skips form a binary tree, stored in order: this one spans 2^level rows. The tree begins at row 1, since
// row 0 is usually a critical point: a sample steps from there, and then takes the longest skip at once.
HOST_DEVICE int skip_index(int row, int level) {
    return 2 * (row - 1) + (1 << level) - 1;
}

// Reference orbits, end to end, in a back end's memory. Their numbers are of the iterator's Real.
struct Tables {
    const Row* rows = nullptr;
    const void* plain = nullptr;  // for each row, its variables less the target's, then its columns
    const void* wide = nullptr;   // the same as Extended numbers, and after the last row those of `start`
    const Skip* skips = nullptr;
    const void* skip_terms = nullptr;  // for each skip, the rows of [A B], and then those of Q
    const SkipTrail* skip_trails = nullptr;
    int row_count = 0;
    int loosest_limit = zero_exponent;
};

struct Release {
    int delay = Row::never;   // is added to every Row::release_size
    int spread_exponent = 0;  // log₂ of a sample's tolerance over its offset, at the least
};

// Values that are the same for a whole picture are data, so that a slider compiles nothing.
inline constexpr int most_uniforms = 128;

template <class Real>
struct Settings {
    PixelToPlane<Real> pixel_to_plane;
    Position screen_centre;
    Channels channels;
    Bounds bounds;
    bool promotes = false;  // an orbit that overflows is left to an iterator of wider range
    Tables tables;
    Release release;
    Real uniforms[most_uniforms];
};

}  // namespace fathom::typed
