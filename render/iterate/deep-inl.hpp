// The inner loop of perturbation, for plain numbers and SIMD lanes alike: rebase, choose a node, and then
// skip, walk, start over or release.

template <class Int, class Mask>
struct Move {
    Int iterations;  // of a long node, see SkipTableView::full_length
    Int node;
    Int steps;
    Mask released;  // the sample no longer needs the reference, and has not moved
};

// `Real` is float, SIMD lanes of floats, or a more precise type. Unless `strided`, the table has no strides.
template <class Step, class Real, class Watcher, bool strided = true>
struct Perturbation {
    using Int = IntFor<Real>;
    using Rough = RoughFor<Real>;
    using Mask = decltype(Int{} < Int{});
    using Skip = SkipFor<Step>;
    using Node = typename Skip::Node;
    using Offset = Perturbed<Step, Real, Watcher>;
    static constexpr bool in_lanes = !std::is_same_v<Int, int>;

    const PerturbationRules<Step, Watcher>& rules;

    // value · 2^exponent
    struct Wide {
        Rough value;
        Int exponent;
    };

    // The first iteration of a node, which is exact.
    struct FirstStep {
        Complex<Real> t;
        Int t_exponent;
        Wide gain;  // |f′(w)|²
        Int index;  // of the node's start in the orbit
    };

    // The longest node that starts where the sample is and holds for its `t`; else the leaf there.
    struct Choice {
        Int node, radius, c_radius, length, next;
        Mask holds;
    };

    // ∏|f′(w)|² over `steps` iterates, given ∏(gain_factor·|w|²) over them. For the Mandelbrot set that
    // factor is 4, and is left to the exponent.
    HOST_DEVICE Wide gain_of(const Rough& product, const Int& exponent, const Int& steps) const {
        if constexpr (is_quadratic<Step>) {
            return {product, exponent + steps + steps};
        } else {
            const Int shift = exponent_of(product);
            const Rough mantissa = scale(product, -shift);
            Wide gain{mantissa, (exponent + shift) * Int{rules.step.power - 1}};
            FATHOM_NO_UNROLL
            for (int power = 2; power < rules.step.power; ++power)
                gain.value = gain.value * mantissa;
            return gain;
        }
    }

    HOST_DEVICE Rough weighted(const Rough& size) const {
        if constexpr (is_quadratic<Step>)
            return size;
        else
            return size * Rough{rules.gain_factor};
    }

    // log₂ of what adding c adds to dw/dc.
    HOST_DEVICE Int source_exponent() const {
        return Int{is_quadratic<Step> || !rules.julia ? 0 : absent_exponent};
    }

    // SIMD lanes all wait for the longest search, which is that of a sample that has just started over. Those
    // share their candidates, so they can try them all without a look-up for each lane.
    HOST_DEVICE Int choose_at_root(const Int& size) const {
        const Node* const nodes = rules.table.nodes;
        int leaf = rules.table.root;
        while (nodes[leaf].reach.length > 0)
            ++leaf;
        Int longest{leaf};
        for (int node = leaf - 1; node >= rules.table.root; --node) {
            if (rules.c_size < nodes[node].reach.c_radius)
                longest = select(size < Int{nodes[node].reach.radius}, Int{node}, longest);
        }
        return longest;
    }

    // Whether a sample stays on one side of the fold that the reference runs along; see LinearSkip.
    HOST_DEVICE Mask stays_on_its_side(const Offset& sample, const FirstStep& first, const Int& node) const {
        [[maybe_unused]] const auto [a, b, lead, side] = fetch(rules.table.nodes, node, &Node::scale);
        const Real t = rules.along.re ? first.t.re : first.t.im;
        const Real c = rules.along.re ? sample.c.re : sample.c.im;
        const Int ahead =
            first.t_exponent + exponent_of(abs(t)) - exponent_of(abs(c)) - Int{rules.c_exponent};
        return lead < ahead && !(select(t < Real{}, -side, side) < Int{0});
    }

    HOST_DEVICE Choice choose(const Offset& sample, const FirstStep& first, const Mask& live) const {
        constexpr int margin = is_precise<Real> ? Skip::precise_margin : 0;
        Int size = first.t_exponent + exponent_of(max_norm(first.t)) + Int{margin};
        if constexpr (Watcher::keeps_trail && !is_folded<Step>)
            size = size + Int{rules.observer.channels().has_trail() ? trail_margin : 0};
        const Int c_size{rules.c_size + (is_precise<Real> ? precise_c_margin : 0)};
        Int node = sample.node;
        if constexpr (in_lanes) {
            if (const Mask at_root = live && node == Int{rules.table.root}; any(at_root))
                node = select(at_root, choose_at_root(size), node);
        }
        while (true) {
            const auto [radius, c_radius, length, next] = fetch(rules.table.nodes, node, &Node::reach);
            Mask holds = size < radius && c_size < c_radius;
            if constexpr (is_folded<Step>) {
                if (rules.along.any())
                    holds = holds && stays_on_its_side(sample, first, node);
            } else if constexpr (is_precise<Real>) {
                const Int excess = c_size - c_radius;
                holds = size + max(excess - Int{second_order_reach_with_t}, Int{0}) < radius &&
                        excess < rules.c_reach;
                // Starting over would cost a small offset more bits than the margin gains.
                if (first.index == NodeStart::stride && length < 0)
                    holds = size < radius && rules.c_size < c_radius;
            }
            const Mask descend = live && !holds && Int{0} < length;
            if (!any(descend))
                return {node, radius, c_radius, abs(length), next, holds};
            node = select(descend, node + Int{1}, node);
        }
    }

    // Crosses a whole node.
    HOST_DEVICE void skip(Offset& sample, const Mask& mask, const Choice& choice,
                          const FirstStep& first) const {
        auto map = map_of(rules.table, choice.node, scale(first.t, first.t_exponent - choice.radius));
        if constexpr (is_precise<Real> && !is_folded<Step>) {
            const auto& terms = rules.table.node_remainders[choice.node];
            const Complex<Rough> v = scale(rough(sample.c), rules.c_exponent - choice.c_radius);
            map.series = map.series + complex_cast<Real>(terms.tc * v);
            map.b = map.b + complex_cast<Real>(terms.cc * v);
        }
        const Int z_part = first.t_exponent + map.a_exponent;
        const Int c_part = map.b_exponent + Int{rules.c_exponent};
        const Int top = max(z_part, c_part);
        sample.set(mask, map.of_t(scale(first.t, z_part - top), scale(map.of_c(sample.c), c_part - top)),
                   top);
        sample.node = select(mask, choice.next, sample.node);

        const Int b_exponent = map.b_exponent + source_exponent();
        sample.sensitivity.stretch(mask, first.gain.value * map.gain(),
                                   first.gain.exponent + map.a_exponent + map.a_exponent, b_exponent);
        // In a skewed view B·c cancels, and is rounded at a larger size than it has.
        const Int size = is_folded<Step> ? max(sample.exponent, c_part - Int{1}) : sample.exponent;
        sample.sensitivity.round(mask, Rough{roundings_per_skip}, size - Int{rules.tolerance_exponent});

        if constexpr (Watcher::active)
            note_skip(sample.notes, mask, choice, map, b_exponent);
    }

    // Walks through a leaf one iteration at a time, after its first. Returns the number of iterations.
    //
    // A series fails only for an offset that is large enough for hardware floats. A fold can be crossed by
    // one of any size, so there the offset stays in units of its own.
    HOST_DEVICE Int walk(Offset& sample, const Mask& mask, const Choice& leaf, const FirstStep& first) const {
        Int unit{};
        if constexpr (is_folded<Step>)
            unit = min(max(first.t_exponent, Int{rules.c_exponent}), Int{0});
        const Complex<Real> c = scale(sample.c, Int{rules.c_exponent} - unit);
        Complex<Real> z = scale(first.t, first.t_exponent - unit) + c;
        [[maybe_unused]] Rough source{};
        if constexpr (Watcher::active)
            source = begin_walk(sample.notes, mask);

        Int taken{1};
        Int node = leaf.next;
        Int exponent = unit;
        Rough gain{1.0F};
        for (Mask going = mask && taken < leaf.length; any(going); going = going && taken < leaf.length) {
            Beside<Real> at = orbit_value<Real>(rules.table, select(going, first.index + taken, Int{0}));
            Complex<Real> offset = at.offset = z;
            if constexpr (is_folded<Step>) {
                offset = scale(z, unit);
                // The table has no edges under 2⁻³⁰ here, so this is as good as infinity.
                at.edge = scale(at.edge, min(-unit, Int{100}));
            }
            at.w = at.reference + offset;
            const Rough size = norm(rough(at.w));
            const Mask rebase = going && (size < norm(rough(offset)) || Rough{rules.release_squared} < size);
            if (any(rebase)) {
                assign(rebase, z, at.w);
                exponent = select(rebase, Int{0}, exponent);
                node = select(rebase, Int{rules.table.root}, node);
                going = going && !rebase;
            }
            const Stepped<Real> next = next_offset(rules.step, at, c);
            if constexpr (Watcher::active)
                note_step(sample.notes, going, rough(at.w), Int{0}, rough(next.sides), source);
            assign(going, z, next.offset);
            gain = select(going, gain * weighted(size), gain);
            taken = select(going, taken + Int{1}, taken);
        }
        sample.set(mask, z, exponent);
        sample.node = select(mask, node, sample.node);
        const Wide stretch = gain_of(gain, Int{0}, taken - Int{1});
        sample.sensitivity.stretch(mask, first.gain.value, first.gain.exponent, source_exponent());
        sample.sensitivity.stretch(mask, stretch.value, stretch.exponent, source_exponent());
        sample.sensitivity.round(mask, static_cast<Rough>(taken),
                                 sample.exponent - Int{rules.tolerance_exponent});
        if constexpr (Watcher::active)
            sample.notes.slope.rescale(select(mask, sample.notes.slope.size(), Int{0}));
        return taken;
    }

    // The start of a node that all lanes share, in units of 2^unit.
    HOST_DEVICE Complex<Real> start_of(int node, const Int& unit) const {
        const NodeStart start = rules.table.nodes[node].start;
        return scale(node_value<Real>(rules.table, Int{node}, {Rough{start.re}, Rough{start.im}},
                                      &Skip::Remainder::start),
                     Int{start.exponent} - unit);
    }

    // A lap of a deep minibrot takes w to A·w² + k and nothing more: the Mandelbrot set's own step, in other
    // units. Samples that outlast the reference there take thousands of laps, or millions beside a neck, out
    // of step with it. This takes them with no search and no exponents, and returns how many.
    HOST_DEVICE Int take_laps(Offset& sample, const Mask& lanes) const {
        const Choice choice{.node = Int{rules.laps.node}, .length = Int{rules.laps.length}};
        const auto map = map_of(rules.table, choice.node, Complex<Real>{});
        const Int unit = -map.a_exponent;
        const Complex<Real> k = start_of(rules.table.nodes[rules.laps.node].reach.next, unit) +
                                scale(map.of_c(sample.c), map.b_exponent + Int{rules.c_exponent} - unit);
        const Complex<Real> end = start_of(rules.laps.from, unit);
        Complex<Real> w = end + scale(sample.z, min(sample.exponent - unit, Int{60}));

        Int laps{};
        Mask going = lanes;
        FATHOM_NO_UNROLL
        for (int taken = 0; taken < rules.laps.most; ++taken) {
            const Rough size = norm(rough(w)) * map.gain();  // |A·w|²
            going = going && size < Rough{4.0F} && Rough{rules.laps.nearest} < size;
            if (!any(going))
                break;
            if constexpr (Watcher::active) {
                note_first_step(sample.notes, going, rough(w), unit, unit, rough(w));
                note_skip(sample.notes, going, choice, map, map.b_exponent);
            }
            assign(going, w, map.of_t(squared(w), k));
            laps = select(going, laps + Int{1}, laps);
            sample.sensitivity.stretch(going, size, Int{2}, map.b_exponent);
            if constexpr (!is_precise<Real>)
                sample.sensitivity.round(going, norm(rough(w)) * Rough{roundings_per_skip},
                                         unit - Int{rules.tolerance_exponent});
        }
        sample.set(Int{0} < laps, w - end, unit);
        return laps;
    }

    // Takes the `live` lanes on by some laps, or else across a node.
    HOST_DEVICE Move<Int, Mask> move(Offset& sample, const Mask& lanes) const {
        if constexpr (is_quadratic<Step>) {
            Mask live = lanes;
            Int laps{};
            if (const Mask at_end = live && sample.node == Int{rules.laps.from}; any(at_end)) {
                laps = take_laps(sample, at_end);
                live = live && laps == Int{0};
            }
            Move<Int, Mask> done{Int{}, Int{}, Int{}, live};
            if (any(live))
                done = cross(sample, live);
            done.iterations = done.iterations + laps * Int{rules.laps.length};
            done.steps = done.steps + laps;
            return done;
        } else {
            return cross(sample, lanes);
        }
    }

    // Takes the `live` lanes across one node, or through one leaf.
    HOST_DEVICE Move<Int, Mask> cross(Offset& sample, const Mask& live) const {
        const auto [start_re, start_im, start_exponent, start_index] =
            fetch(rules.table.nodes, sample.node, &Node::start);

        // W, z and their sum w, in units of 2^top.
        Int top = max(start_exponent, sample.exponent);
        Int index = start_index;
        Beside<Real> at{.reference = scale(node_value<Real>(rules.table, sample.node, {start_re, start_im},
                                                            &Skip::Remainder::start),
                                           start_exponent - top)};
        const Complex<Real> offset = scale(sample.z, sample.exponent - top);
        at.w = at.reference + offset;
        Rough size = norm(rough(at.w));

        // Once the sample is nearer to zero than to the reference, it starts over from Z₀ = 0, with z = w.
        const Mask rebase = live && (size < norm(rough(offset)) || index == Int{NodeStart::orbit_end});
        if (any(rebase)) {
            // In a Julia set an orbit can fall towards 0 for ever.
            sample.set(rebase, at.w, is_quadratic<Step> ? top : max(top, Int{smallest_exponent}));
            sample.node = select(rebase, Int{rules.table.root}, sample.node);
            index = select(rebase, Int{is_quadratic<Step> ? 0 : rules.table.root_index}, index);
            top = select(rebase, sample.exponent, top);
            assign(rebase, at.reference, Complex<Real>{});
            assign(rebase, at.w, sample.z);
            size = norm(rough(at.w));
        }

        // f is homogeneous, so the units only multiply.
        const Int growth = is_quadratic<Step> ? top : top * Int{rules.step.power - 1};
        at.offset = sample.z;
        if constexpr (is_folded<Step>)
            at.edge = edge_at(sample, rules.step.before.any() ? sample.exponent : sample.exponent + growth);
        const Stepped<Real> next = next_offset(rules.step, at);
        const FirstStep first{next.offset, sample.exponent + growth,
                              gain_of(weighted(size), top + top, Int{1}), index};
        const Choice choice = choose(sample, first, live);

        Int derivative = sample.sensitivity.derivative_exponent();
        if constexpr (!is_quadratic<Step>) {
            // Higher powers, and Julia sets round 0, contract too much in one step for the margin to cover.
            derivative = derivative + min(first.gain.exponent, Int{0});
            note_pass(sample, live, top, first);
        }
        const Mask escaping = Rough{rules.release_squared} < scale(size, top + top);
        // A stride fails even for a tiny offset, which the orbit's next step may shrink beyond any margin.
        const Mask at_stride = strided ? index == Int{NodeStart::stride} : Int{} < Int{};
        const Mask independent = Int{rules.release_exponent} < derivative && !at_stride;
        const Mask released = live && (escaping || (independent && !choice.holds));
        const Mask skips = live && !released && choice.holds;
        Mask walks = live && !released && !choice.holds;
        Move<Int, Mask> done{select(skips, choice.length, Int{0}), choice.node,
                             select(skips || walks, Int{1}, Int{0}), released};

        // A stride cannot be walked. But it repeats the orbit's start, where it is made of shorter runs, and
        // an offset that is too large for it loses few bits by starting over there.
        if constexpr (!is_folded<Step>) {
            if (const Mask starts_over = walks && at_stride; any(starts_over)) {
                sample.set(starts_over, at.w, top);
                sample.node = select(starts_over, Int{rules.table.root}, sample.node);
                walks = walks && !starts_over;
            }
        }

        if constexpr (Watcher::active)
            note_first_step(sample.notes, skips || walks, rough(at.w), top, growth, rough(next.sides));
        if (any(skips))
            skip(sample, skips, choice, first);
        if (any(walks)) {
            const Int taken = walk(sample, walks, choice, first);
            done.iterations = select(walks, taken, done.iterations);
            done.steps = select(walks, taken, done.steps);
        }
        return done;
    }

    // An orbit that has contracted this much is caught by an attracting cycle. Escaping orbits contract too,
    // beside a cusp, but only by about the square of the number of periods that they spend there.
    HOST_DEVICE static Mask is_interior(const Offset& sample) {
        const Mask dipped = Int{interior_dip} < sample.sensitivity.dip;
        if constexpr (is_quadratic<Step>)
            return dipped;
        else
            return dipped ||
                   sample.sensitivity.gain_exponent + Int{interior_dip} < sample.closest.gain_exponent;
    }

    HOST_DEVICE Mask is_imprecise(const Offset& sample) const {
        return Rough{rules.error_limit} < sample.sensitivity.error;
    }

    // The edge of the sample's node, in units of 2^unit. A part too large for those comes out huge but
    // finite.
    HOST_DEVICE Complex<Real> edge_at(const Offset& sample, const Int& unit) const {
        const auto [re, im, re_exponent, im_exponent] = fetch(rules.table.nodes, sample.node, &Node::edge);
        const Complex<Real> edge =
            node_value<Real>(rules.table, sample.node, {re, im}, &Skip::Remainder::edge);
        return {scale(edge.re, min(re_exponent - unit, Int{100})),
                scale(edge.im, min(im_exponent - unit, Int{100}))};
    }

    HOST_DEVICE void note_pass(Offset& sample, const Mask& live, const Int& top,
                               const FirstStep& first) const {
        if (!rules.julia)
            return;
        const Mask closer = live && sample.node == Int{rules.table.root} && top < sample.closest.exponent;
        sample.closest.exponent = select(closer, top, sample.closest.exponent);
        sample.closest.gain_exponent = select(closer, sample.sensitivity.gain_exponent + first.gain.exponent,
                                              sample.closest.gain_exponent);
    }

    // The rest serves an Observer.

    using Notes = DeepNotes<Step, Rough, Watcher::keeps_trail>;

    // A step from w · 2^exponent, but for the derivative's own exponent.
    HOST_DEVICE void note_step(Notes& notes, const Mask& mask, const Complex<Rough>& w, const Int& exponent,
                               const Complex<Rough>& sides, const Rough& source) const {
        if (rules.observer.channels().distance)
            notes.slope.carry(mask, tangent_at(rules.step, w, sides), source);
        if constexpr (Watcher::keeps_trail) {
            if (!rules.observer.channels().has_trail())
                return;
            const Mask counts = mask && Int{-1} < notes.trail.age;
            notes.trail.visit(counts, rules.observer.channels(), scale(w, exponent), w, exponent);
            notes.trail.age = select(mask, max(notes.trail.age, Int{0}), notes.trail.age);
        }
    }

    // As in `t`, c has yet to be added.
    HOST_DEVICE void note_first_step(Notes& notes, const Mask& mask, const Complex<Rough>& w, const Int& top,
                                     const Int& growth, const Complex<Rough>& sides) const {
        note_step(notes, mask, w, top, sides, Rough{});
        notes.slope.exponent = select(mask, notes.slope.exponent + growth, notes.slope.exponent);
    }

    // Adds the first step's c, in units that will do for the whole leaf. Returns the source in those.
    HOST_DEVICE Rough begin_walk(Notes& notes, const Mask& mask) const {
        auto& slope = notes.slope;
        slope.rescale(select(mask, max(source_exponent() - slope.exponent, Int{0}), Int{0}));
        const Rough source = scale(Rough{1.0F}, source_exponent() - slope.exponent);
        slope.columns[0].re = select(mask, slope.columns[0].re + source, slope.columns[0].re);
        if constexpr (is_folded<Step>)
            slope.columns[1].im = select(mask, slope.columns[1].im + source, slope.columns[1].im);
        return source;
    }

    // A skip knows its own slope, so the derivative needs no other table.
    template <class Map>
    HOST_DEVICE void note_skip(Notes& notes, const Mask& mask, const Choice& choice, const Map& map,
                               const Int& b_exponent) const {
        const Channels channels = rules.observer.channels();
        if (channels.distance) {
            const Int t_part = notes.slope.exponent + map.a_exponent;
            auto slope = notes.slope;
            slope.exponent = max(t_part, b_exponent);
            FATHOM_UNROLL
            for (int column = 0; column < slope_columns<Step>; ++column) {
                slope.columns[column] = scale(map.by_t(slope.columns[column]), t_part - slope.exponent) +
                                        scale(map.by_c(column), b_exponent - slope.exponent);
            }
            slope.rescale(slope.size());
            notes.slope.take(mask, slope);
        }
        if constexpr (Watcher::keeps_trail) {
            if (!channels.has_trail())
                return;
            const auto [texture, kept, log_closest, age] =
                fetch(rules.table.trails, choice.node, &NodeTrail::values);
            notes.trail.add_texture(mask, channels.texture, texture, kept);
            notes.trail.add_approach(mask, log_closest, age, choice.length - Int{1});
        }
    }
};
