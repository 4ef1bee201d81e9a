#include "render/frame/reference.hpp"

#include <algorithm>
#include <limits>

#include "render/base/limits.hpp"
#include "render/base/platform/system.hpp"
#include "render/base/threads.hpp"
#include "render/device/fault.hpp"
#include "render/frame/reference_cache.hpp"
#include "render/frame/typed_plan.hpp"
#include "render/reference/reuse/orbit_journal.hpp"
#include "render/reference/skip/table_alongside.hpp"
#include "render/reference/strides/level_set.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

std::size_t room_for_tables() {
    return requested_faults().memory_bytes.value_or(platform::physical_memory());
}

// One orbit of a reference, as either kind of formula computes it.
struct OrbitOrder {
    bool of_view = false;  // the orbit of a Julia set's view; otherwise that of 0
    DecimalComplex c;
    WideReal radius;
    std::int64_t limit = 0;
};

template <class Point>
using PointSink = std::function<void(std::span<const Point>, std::span<const Landing>)>;

// A Heritage while it is being added to.
struct Bequest {
    LevelSet levels;
    std::shared_ptr<const KeptOrbit> orbit;
};

// Samples overshoot the limit by part of a leaf, and should not meet the orbit's end there.
constexpr std::int64_t overshoot = 64;

std::int64_t served_by(const OrbitSummary& orbit) {
    return orbit.end == OrbitEnd::limit ? orbit.length - overshoot : limits::max_iterations;
}

OrbitRequest orbit_request(const ReferenceRequest& request, const OrbitOrder& order) {
    return {.centre = order.of_view ? request.point : order.c,
            .radius = order.radius,
            .limit = order.limit,
            .threads = thread_count(request.threads),
            .power = request.formula.power,
            .julia = order.of_view ? request.formula.julia : std::nullopt,
            .limit_counts_work = request.automatic,
            .ends_when_stalled = request.automatic && request.formula.julia,
            .strides = request.strides,
            .gpu = request.gpu,
            .stepping = request.stepping,
            .inherits = request.inherits};
}

OrbitSummary compute(const ReferenceRequest& request, const OrbitOrder& order, Bequest& bequest,
                     const PointSink<OrbitPoint>& sink, const Task& task) {
    return compute_orbit(
        orbit_request(request, order), bequest.levels,
        [&](const OrbitBatch& batch) { sink(batch.points, batch.landings); }, task,
        request.formula.julia ? nullptr : &bequest.orbit);
}

OrbitSummary compute(const ReferenceRequest& request, const OrbitOrder& order, Bequest& /*bequest*/,
                     const PointSink<FoldedPoint>& sink, const Task& task) {
    FoldedOrbitRequest orbit{.rule = rule_of(request.formula), .c = order.c, .limit = order.limit};
    // A skewed view must find its period within its short axis, which only the tolerance tells of.
    const ScaledMatrix reach{std::min(order.radius, scale(request.tolerance, 19))};
    (order.of_view ? orbit.start_reach : orbit.c_reach) = reach;
    orbit.start = order.of_view ? request.point : DecimalComplex{};
    // A sample of a Julia set that passes 0 at a distance d goes on within dᵖ of the orbit of 0.
    const int passes = request.formula.julia ? request.formula.power : 1;
    orbit.tolerance = wide_exp2(std::min(log2(request.tolerance), 0.0) * passes);
    OrbitSummary summary = compute_folded_orbit(orbit, [&](auto points) { sink(points, {}); }, task).orbit;
    summary.moves = summary.length;
    summary.least_radius = scale(orbit.tolerance, -32);
    return summary;
}

// A Julia set has two orbits, and their summary tells of the one that its samples spend their time on.
template <class Maps>
Reference::Facts compute_orbits(const ReferenceRequest& request, Bequest& bequest,
                                TableAlongside<Maps>& table, const Task& task) {
    const std::int64_t limit = request.limit + overshoot;
    using Sink = PointSink<typename Maps::Point>;
    const Sink append = [&](auto points, auto landings) { table.append(points, landings); };
    const auto& julia = request.formula.julia;
    if (!julia) {
        const OrbitSummary orbit =
            compute(request, {false, request.point, request.radius, limit}, bequest, append, task);
        return {.orbit = orbit, .limit = served_by(orbit)};
    }

    double closest = 1;
    std::int64_t longest_stride = 0;
    const Sink append_and_watch = [&](auto points, auto landings) {
        for (const auto& point : points)
            closest = std::min(closest, max_norm(Maps::value_of(point)));
        for (const Landing& landing : landings)
            longest_stride = std::max(longest_stride, landing.stride.length);
        table.append(points, landings);
    };
    OrbitSummary summary =
        compute(request, {true, *julia, request.radius, limit}, bequest, append_and_watch, task);
    std::int64_t served = served_by(summary);
    table.end_orbit();

    // The orbit of 0 never ends beside a parabolic point or a Siegel disc. It need not, unless the whole view
    // passes close to 0 and follows it from there.
    const std::int64_t enough_for_a_few = (1 << 14) + longest_stride;
    const bool followed = std::pow(closest, request.formula.power) < 0x1p-16;
    const OrbitSummary critical = compute(
        request, {false, *julia, summary.least_radius, followed ? limit : std::min(limit, enough_for_a_few)},
        bequest, append, task);
    summary.moves += critical.moves;
    summary.strides += critical.strides;
    if (followed) {
        summary.length += critical.length;
        summary.end = summary.end == OrbitEnd::limit ? summary.end : critical.end;
        served = std::min(served, served_by(critical));
    }
    if (summary.end == OrbitEnd::period)
        summary.end = OrbitEnd::escape;  // the samples spread apart; a Julia set has no minibrots
    return {.orbit = summary, .limit = served};
}

// `fill` gives the table its orbits, and may give up.
template <class Maps, class Fill>
std::optional<Reference> reference_with(const Maps& maps, const ReferenceRequest& request, const Fill& fill) {
    const auto started = Clock::now();
    TableAlongside alongside{maps, room_for_tables()};
    const std::optional<Reference::Facts> facts = fill(alongside);
    if (!facts)
        return std::nullopt;
    Reference reference{request, *facts};
    reference.facts.orbit_ms = milliseconds_since(started);
    reference.table = alongside.finish();
    reference.facts.table_ms = milliseconds_since(started) - reference.facts.orbit_ms;
    return reference;
}

template <class Maps>
Reference fresh_reference(const Maps& maps, const ReferenceRequest& request, const Heritage& heritage,
                          const Task& task) {
    Bequest bequest{heritage.levels ? *heritage.levels : LevelSet{}};
    Reference reference = reference_with(maps, request, [&](TableAlongside<Maps>& table) {
                              return compute_orbits(request, bequest, table, task);
                          }).value();
    reference.heritage = {std::make_shared<const LevelSet>(std::move(bequest.levels)),
                          std::move(bequest.orbit)};
    return reference;
}

// From the last deep orbit, or from one in the cache.
std::optional<Reference> perturbed_reference(const SeriesMaps& maps, const ReferenceRequest& request,
                                             Heritage heritage, const Task& task) {
    const OrbitRequest orbit =
        orbit_request(request, {false, request.point, request.radius, request.limit + overshoot});
    if (!request.inherits || request.formula.julia || !KeptOrbit::pays_for(orbit))
        return std::nullopt;
    if (!heritage.orbit || !heritage.orbit->reaches(orbit))
        heritage.orbit = OrbitCache::in_use() ? find_kept_orbit(*OrbitCache::in_use(), orbit) : nullptr;
    if (!heritage.orbit)
        return std::nullopt;

    std::optional<Reference> reference = reference_with(
        maps, request, [&](TableAlongside<SeriesMaps>& table) -> std::optional<Reference::Facts> {
            const auto append = [&](const OrbitBatch& batch) { table.append(batch.points, batch.landings); };
            if (const std::optional<OrbitSummary> summary =
                    perturb_orbit(orbit, *heritage.orbit, append, task))
                return Reference::Facts{.orbit = *summary, .limit = served_by(*summary)};
            return std::nullopt;
        });
    if (reference)
        reference->heritage = std::move(heritage);
    return reference;
}

Reference family_reference(const ReferenceRequest& request, const Heritage& heritage, const Task& task) {
    const Rule rule = rule_of(request.formula);
    const SkipLimits limits{rule.power, request.formula.escape_radius};
    if (!rule.is_holomorphic()) {
        const Fold needle = needles(rule, request.formula.julia.value_or(request.point));
        return fresh_reference(LinearMaps{limits, rule, needle}, request, {}, task);
    }
    if (std::optional<Reference> perturbed = perturbed_reference(SeriesMaps{limits}, request, heritage, task))
        return std::move(*perturbed);
    return fresh_reference(SeriesMaps{limits}, request, heritage, task);
}

// The fold that the orbit of a request's point runs along, if any.
Fold needle_of(const ReferenceRequest& request) {
    const Rule rule = rule_of(request.formula);
    const Fold of_c = needles(rule, request.formula.julia.value_or(request.point));
    return {of_c.re && request.point.re.sign() == 0, of_c.im && request.point.im.sign() == 0};
}

}  // namespace

ReferenceRequest reference_request_for(const Formula& formula, const Camera& camera, std::int64_t limit,
                                       int threads) {
    const DecimalComplex& centre = camera.view.centre;
    ReferenceRequest request{formula, centre, camera.innermost_radius(), limit, threads, camera.tolerance()};
    // An orbit just beside a needle could skip nothing, as its samples would cross the fold at every step.
    for (const DecimalComplex& moved : {DecimalComplex{centre.re, {}}, DecimalComplex{{}, centre.im}}) {
        ReferenceRequest on_axis = request;
        on_axis.point = moved;
        if (!needle_of(on_axis).any())
            continue;
        const WideReal distance = modulus(displacement(moved, centre));
        on_axis.radius = request.radius + distance;
        if (distance < scale(request.radius, 4))
            return on_axis;
    }
    return request;
}

std::size_t Reference::bytes() const {
    return std::visit([](const auto& chosen) { return chosen.bytes(); }, table);
}

double Reference::strain(const ReferenceRequest& needed) const {
    // One for an explicit limit does not serve an automatic one, which strides might have taken further.
    const bool too_short = facts.orbit.end == OrbitEnd::limit &&
                           (needed.automatic ? !request.automatic : highest_limit() < needed.limit);
    if (request.typed && needed.typed && !too_short && request.formula == needed.formula)
        return typed_strain(*this, needed);
    if (too_short || request.formula != needed.formula || (!needed.strides && facts.orbit.strides > 0) ||
        (needle_of(needed).any() && !needle_of(request).any()))
        return std::numeric_limits<double>::infinity();
    // Offsets are rounded relative to their size: the distance from the reference point, or after a rebase
    // from the nucleus, which lies within the radius that the orbit was computed for.
    const WideReal distance = modulus(displacement(request.point, needed.point));
    const double strain = (max(distance, request.radius) / needed.radius).narrow();
    if (rule_of(needed.formula).is_holomorphic())
        return strain;
    return std::max(strain, (request.tolerance / needed.tolerance).narrow());
}

std::shared_ptr<const Reference> compute_reference(const ReferenceRequest& request, const Task& task,
                                                   const Heritage& heritage) {
    if (request.typed)
        return std::make_shared<const Reference>(typed_reference(request, room_for_tables(), task));
    if (std::shared_ptr<const Reference> cached = cached_reference(request))
        return cached;
    auto reference = std::make_shared<const Reference>(family_reference(request, heritage, task));
    cache_reference(*reference);
    return reference;
}

}  // namespace fathom
