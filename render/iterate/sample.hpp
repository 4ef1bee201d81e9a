#pragma once

#include <cstdint>

#include "render/math/complex.hpp"

namespace fathom {

// How far a sample has come. Only the last three are final.
enum class Fate : std::uint32_t {
    empty,      // not started
    skipped,    // not wanted: an anti-aliasing sample where the picture is smooth
    imprecise,  // its error bound grew too large; a more precise iterator must start it again
    released,   // it no longer needs its reference; this never leaves an iterator
    running,    // paused, with its state in a queue
    untraced,   // its result is held back until the colourings' orbit stages have run
    tracing,    // and they are paused, with their state in a queue
    parked,     // reached the iteration limit, with its state in a queue
    abandoned,  // reached the iteration limit and has no state; a higher limit starts it again
    interior,   // never escapes
    escaped,
    converged,  // to a root; it has a count, and is treated as escaped wherever that is all that matters
};

// One sample's result, in 64 bits: 50 for the count and 14 for a fraction. The smallest values stand for the
// other fates, so that zeroed memory is an empty field. The largest, which no count reaches, are those of
// converged samples: four bits that are set, 12 for the root, 34 for the count, and the fraction.
class Sample {
public:
    static constexpr unsigned fraction_bits = 14;

    Sample() = default;
    HOST_DEVICE explicit Sample(Fate fate) : bits_{static_cast<std::uint64_t>(fate)} {}

    // `count` is the first n with |zₙ| > R; count + fraction, with the fraction in [0, 1), is continuous.
    HOST_DEVICE Sample(std::int64_t count, float fraction)
        : bits_{static_cast<std::uint64_t>(count + 1) << fraction_bits |
                static_cast<std::uint32_t>(min(max(fraction * one, 0.0F), one - 1))} {}

    // `root` tells which one, in turns. After too many iterations for the room, it is forgotten.
    HOST_DEVICE Sample(std::int64_t count, float fraction, float root) : Sample{count, fraction} {
        const auto steps =
            static_cast<std::uint64_t>(static_cast<int>(std::floor(root * roots + 0.5F)) & (roots - 1));
        if (bits_ >> root_shift == 0)
            bits_ |= converged_mark | steps << root_shift;
    }

    HOST_DEVICE Fate fate() const {
        return converged() ? Fate::converged : escaped() ? Fate::escaped : static_cast<Fate>(bits_);
    }
    HOST_DEVICE bool converged() const { return bits_ >= converged_mark; }
    HOST_DEVICE float root() const {
        return converged() ? static_cast<float>(static_cast<int>(bits_ >> root_shift) & (roots - 1)) / roots
                           : 0;
    }
    HOST_DEVICE bool escaped() const { return bits_ >> fraction_bits != 0; }

    // Whether there is something to show: it escaped, never will, or has reached the limit.
    HOST_DEVICE bool finished() const { return bits_ >= static_cast<std::uint64_t>(Fate::parked); }

    // A count can lie beyond the limit, after a long skip or once the limit is lowered: it shows as inside.
    HOST_DEVICE bool escaped_within(std::int64_t limit) const { return escaped() && count() <= limit; }

    HOST_DEVICE std::int64_t count() const {
        const std::uint64_t bits = converged() ? bits_ % (std::uint64_t{1} << root_shift) : bits_;
        return static_cast<std::int64_t>(bits >> fraction_bits) - 1;
    }
    HOST_DEVICE float fraction() const {
        return static_cast<float>(static_cast<std::uint32_t>(bits_) % (1U << fraction_bits)) / one;
    }

    // count + fraction − base, which keeps its precision however large both counts are.
    HOST_DEVICE float above(std::int64_t base) const {
        return static_cast<float>(count() - base) + fraction();
    }

    constexpr bool operator==(const Sample&) const = default;

private:
    static constexpr float one = 1U << fraction_bits;
    static constexpr int roots = 1 << 12;
    static constexpr unsigned root_shift = 48;
    static constexpr std::uint64_t converged_mark = std::uint64_t{15} << 60U;
    std::uint64_t bits_ = 0;
};

enum class Texture : std::uint8_t { none, stripes, orbit_trap };
enum class InteriorStyle : std::uint8_t { flat, closest_approach, atom_domain };

// What a colouring needs beyond the count.
struct Channels {
    bool distance = false;  // also asks for the angle
    Texture texture = Texture::none;
    InteriorStyle interior = InteriorStyle::flat;

    [[nodiscard]] constexpr bool any() const { return *this != Channels{}; }
    [[nodiscard]] HOST_DEVICE constexpr bool has_trail() const {
        return texture != Texture::none || interior != InteriorStyle::flat;
    }
    constexpr bool operator==(const Channels&) const = default;
};

// The values of those channels for one sample.
struct alignas(16) Detail {
    // Points away from the set, in the image's axes (x right, y down). Its length, in pixels, is
    // |z|·ln|z| / |dz/dc|.
    Complex<float> distance;
    float texture = 0;  // in [0, 1]: the Texture if the sample escaped, else the InteriorStyle's value
    float angle = 0;    // in [0, 1): arg(z) / 2π at escape, else the value of the atom domain
};

}  // namespace fathom
