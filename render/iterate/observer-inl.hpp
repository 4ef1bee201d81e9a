// The notes that an Observer takes, for plain numbers and SIMD lanes alike.

// What the iterates so far leave behind for the textures and the interior styles.
template <class Rough>
struct Trail {
    using Int = IntFor<Rough>;

    Rough texture;      // a fading sum of sin(5·arg z), or a fading maximum of the nearness to the axes
    Rough log_closest;  // log₂ of the least |z|²
    Int age;            // iterations since then

    // Lets the texture fade to `kept`, and adds that of the iterates that have passed meanwhile.
    template <class Mask>
    HOST_DEVICE void add_texture(const Mask& mask, Texture kind, const Rough& more, const Rough& kept) {
        texture = select(
            mask, kind == Texture::stripes ? fma(texture, kept, more) : max(texture * kept, more), texture);
    }

    // Notes `length` more iterates, whose closest was that close, that many iterations before their end.
    template <class Mask>
    HOST_DEVICE void add_approach(const Mask& mask, const Rough& log_norm, const Int& its_age,
                                  const Int& length) {
        // An orbit that creeps up on its cycle sets a new record every time round; those do not count.
        const Mask record = log_norm + Rough{1.0F / 128} < log_closest;
        age = select(mask, select(record, its_age, (age + length) & Int{age_wrap}), age);
        log_closest = select(mask, min(log_closest, log_norm), log_closest);
    }

    // The iterate z, for the texture. `heading` is a multiple of it that does not underflow.
    template <class Mask>
    HOST_DEVICE void visit_texture(const Mask& mask, Texture kind, const Complex<Rough>& z,
                                   const Complex<Rough>& heading) {
        const Rough one{1.0F};
        // The iterates that are already on their way out would draw lines finer than a pixel.
        const Rough damping = fma(norm(z), Rough{1.0F / 256}, one);
        if (kind == Texture::stripes) {
            const Rough sine = heading.im * rough_rsqrt(norm(heading) + Rough{0x1p-120F});
            const Rough square = sine * sine;
            const Rough fivefold = sine * fma(fma(square, Rough{16.0F}, Rough{-20.0F}), square, Rough{5.0F});
            add_texture(mask, kind, fivefold * rough_reciprocal(damping), Rough{texture_kept});
        } else if (kind == Texture::orbit_trap) {
            const Rough sharpness{4.0F};
            const Rough gap = fma(min(abs(z.re), abs(z.im)), sharpness, one);
            add_texture(mask, kind, rough_reciprocal(damping * gap), Rough{texture_kept});
        }
    }

    // The iterate z = heading · 2^exponent, for `channels`.
    template <class Mask>
    HOST_DEVICE void visit(const Mask& mask, const Channels& channels, const Complex<Rough>& z,
                           const Complex<Rough>& heading, const Int& exponent) {
        visit_texture(mask, channels.texture, z, heading);
        if (channels.interior != InteriorStyle::flat) {
            const Rough log_norm = rough_log2(norm(heading) + Rough{0x1p-120F});
            add_approach(mask, log_norm + static_cast<Rough>(exponent + exponent), Int{1}, Int{1});
        }
    }
};

// The derivative of a sample's value by its place in the plane.
template <class Step, class Float>
struct Slope {
    using Int = IntFor<Float>;

    Complex<Float> columns[slope_columns<Step>];  // NOLINT(*-avoid-c-arrays): std::array is not for GPUs
    Int exponent;

    // One step, which adds `source` times c.
    template <class Mask>
    HOST_DEVICE void carry(const Mask& mask, const Tangent<Step, Float>& tangent, const Float& source) {
        assign(mask, columns[0], tangent.carry(columns[0], {source, Float{}}));
        if constexpr (is_folded<Step>)
            assign(mask, columns[1], tangent.carry(columns[1], {Float{}, source}));
    }

    // log₂ of the columns' largest part.
    HOST_DEVICE Int size() const {
        if constexpr (is_folded<Step>)
            return exponent_of(max(max_norm(columns[0]), max_norm(columns[1])));
        else
            return exponent_of(max_norm(columns[0]));
    }

    // Moves a factor of 2^shift from the columns into the exponent.
    HOST_DEVICE void rescale(const Int& shift) {
        FATHOM_UNROLL
        for (Complex<Float>& column : columns)
            column = scale(column, -shift);
        exponent = exponent + shift;
    }

    template <class Mask>
    HOST_DEVICE void take(const Mask& mask, const Slope& other) {
        FATHOM_UNROLL
        for (int column = 0; column < slope_columns<Step>; ++column)
            assign(mask, columns[column], other.columns[column]);
        exponent = select(mask, other.exponent, exponent);
    }
};

// The notes of a perturbed sample.
template <class Step, class Rough, bool with_trail>
struct DeepNotes {
    Slope<Step, Rough> slope;  // normalised
};

template <class Step, class Rough>
struct DeepNotes<Step, Rough, true> : DeepNotes<Step, Rough, false> {
    Trail<Rough> trail;  // its age is negative until z₀ = 0, which does not count, has been passed
};

// The notes of a sample in direct iteration.
template <class Step, class Real, bool with_trail>
struct DirectNotes {
    using Int = IntFor<Real>;

    // In the Observer's unit. It gets an exponent only once it is so large that the source is nothing to it.
    Slope<Step, LeadFor<Real>> slope;

    // After each round.
    HOST_DEVICE void end_round(const Channels& channels, const Complex<Real>& /*z*/) {
        if (channels.distance)
            slope.rescale(max(slope.size() - Int{30}, Int{}));
    }

    template <class Mask>
    HOST_DEVICE void take(const Mask& mask, const Channels& channels, const DirectNotes& other) {
        if (channels.distance)
            slope.take(mask, other.slope);
    }
};

template <class Step, class Real>
struct DirectNotes<Step, Real, true> : DirectNotes<Step, Real, false> {
    using Base = DirectNotes<Step, Real, false>;
    using Int = IntFor<Real>;

    Complex<Real> older;          // where a replay would begin
    Complex<Real> recent;         // where the next one will
    Int rounds;                   // since `older`
    Trail<RoughFor<Real>> trail;  // the texture is as it was at `older`

    // After each round, which has led to z.
    HOST_DEVICE void end_round(const Channels& channels, const Complex<Real>& z) {
        Base::end_round(channels, z);
        if (channels.texture == Texture::none)
            return;
        rounds = rounds + Int{1};
        const auto renews = rounds == Int{2 * replayed_rounds};
        assign(renews, older, recent);
        rounds = select(renews, Int{replayed_rounds}, rounds);
        trail.texture = select(renews, RoughFor<Real>{}, trail.texture);
        assign(rounds == Int{replayed_rounds}, recent, z);
    }

    template <class Mask>
    HOST_DEVICE void take(const Mask& mask, const Channels& channels, const DirectNotes& other) {
        Base::take(mask, channels, other);
        if (channels.texture != Texture::none) {
            assign(mask, older, other.older);
            assign(mask, recent, other.recent);
            rounds = select(mask, other.rounds, rounds);
            trail.texture = select(mask, other.trail.texture, trail.texture);
        }
        if (channels.interior != InteriorStyle::flat) {
            trail.log_closest = select(mask, other.trail.log_closest, trail.log_closest);
            trail.age = select(mask, other.trail.age, trail.age);
        }
    }
};
