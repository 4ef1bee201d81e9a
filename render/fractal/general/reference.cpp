#include "render/fractal/general/reference.hpp"

#include <algorithm>

#include "render/base/clock.hpp"
#include "render/fractal/general/families.hpp"
#include "render/fractal/general/skip_table.hpp"

namespace fathom::general {
namespace {

// Errors of skips add up along an orbit, so each may move a sample by only this share of the tolerance.
constexpr double error_share = 0x1p-5;

// A reference is built with room for offsets this many times the view's radius.
constexpr double spare_reach = 8;

// It serves until the tolerance has shrunk by this factor, which uses up part of the guard bits.
constexpr double spare_depth = 0x1p-12;

// The radius of the view, or of the innermost ring of an exponential strip.
WideReal inner_radius(const Lens& lens) {
    if (lens.projection == Projection::flat)
        return lens.radius();
    const double turns = static_cast<double>(lens.image.height) / lens.image.width;
    return lens.radius() * wide_exp2(-2 * std::numbers::pi * turns / std::numbers::ln2);
}

// The view's centre, moved onto a fold that orbits can run along if there is one close by. An orbit just
// beside it could skip nothing, as its samples would cross the fold at every step.
DecimalComplex anchor_for(const Formula& formula, const Lens& lens) {
    constexpr double close_by = 64;  // radii
    const Fold axes = folded_axes(rule_of(formula));
    const auto snapped = [&](bool folds, Decimal DecimalComplex::* part) {
        const Decimal& centre = lens.view.centre.*part;
        const bool stays_zero = folds && (!formula.julia || ((*formula.julia).*part).sign() == 0);
        return stays_zero && abs(centre.to_wide()) < inner_radius(lens) * WideReal{close_by} ? Decimal{}
                                                                                             : centre;
    };
    return {snapped(axes.re, &DecimalComplex::re), snapped(axes.im, &DecimalComplex::im)};
}

// How far from `anchor` the samples of the view, or of its innermost ring, lie.
WideReal reach_from(const DecimalComplex& anchor, const Lens& lens) {
    return inner_radius(lens) + modulus(displacement(anchor, lens.view.centre));
}

OrbitsRequest orbits_request(const ReferenceRequest& request, const DecimalComplex& anchor) {
    const Matrix2<double>& skew = request.lens.view.skew;
    const WideReal radius = inner_radius(request.lens) / WideReal{largest_stretch(skew)};
    const Matrix2<double> disc{radius.mantissa, 0, 0, radius.mantissa};
    // Vectors double as they grow, and float pairs are made from doubles.
    constexpr std::size_t bytes_per_point =
        4 * sizeof(Point<double>) + 2 * sizeof(Skip<double>) / shortest_skip;
    return {.formula = request.formula,
            .anchor = anchor,
            .reach = normalised(skew * disc, radius.exponent),
            .tolerance = request.lens.tolerance(),
            .limit = request.limit,
            .most_points = std::min(request.most_bytes / bytes_per_point, std::size_t{1} << 30U),
            .threads = request.threads};
}

template <class Real>
std::vector<Point<Real>> converted(std::vector<Point<double>> points) {
    if constexpr (std::is_same_v<Real, double>) {
        return points;
    } else {
        std::vector<Point<Real>> result(points.size());
        std::ranges::transform(points, result.begin(), [](const Point<double>& point) {
            return Point<Real>{complex_cast<Real>(point.mantissa), point.re_exponent, point.im_exponent};
        });
        return result;
    }
}

}  // namespace

Reference::Reference(ReferenceRequest request, const Task& task)
    : made_for_{std::move(request)}, anchor_{anchor_for(made_for_.formula, made_for_.lens)},
      skip_error_{(made_for_.lens.tolerance() / reach_from(anchor_, made_for_.lens)).narrow() * error_share /
                  spare_reach} {
    const Clock::time_point started = Clock::now();
    Orbits orbits = compute_orbits(orbits_request(made_for_, anchor_), task);
    facts_.orbit_ms = milliseconds_since(started);
    facts_.precision_bits = orbits.precision_bits;
    facts_.length = static_cast<std::int64_t>(orbits.points.size()) - 1;
    reached_limit_ = orbits.reached_limit;
    if (orbits.end == OrbitEnd::period) {
        facts_.period = made_for_.formula.julia ? 0 : facts_.length;
        cut_distance_ =
            inner_radius(made_for_.lens) * sqrt(norm_of(orbits.points.back())) / stretch_of(orbits.slope);
    }
    if (made_for_.doubles)
        tabulate<double>(std::move(orbits), task);
    else
        tabulate<FloatPair>(std::move(orbits), task);
    facts_.table_ms = milliseconds_since(started) - facts_.orbit_ms;
}

template <class Real>
void Reference::tabulate(Orbits orbits, const Task& task) {
    // No skip need be more exact than the arithmetic.
    const double error = std::max(skip_error_, std::is_same_v<Real, double> ? 0x1p-53 : 0x1p-46);
    auto& tables = tables_.emplace<HostTables<Real>>();
    tables.skips = build_skips<Real>(orbits, error, made_for_.formula.escape_radius, task);
    tables.points = converted<Real>(std::move(orbits.points));
    tables.powers = converted<Real>(std::move(orbits.powers));
    tables.layout = orbits.layout;
    tables.layout.skip_count = static_cast<int>(tables.skips.size());
    for (const Skip<Real>& skip : tables.skips)
        tables.layout.loosest_z_limit = std::max(tables.layout.loosest_z_limit, skip.z_limit);
    facts_.bytes = tables.bytes();
}

bool Reference::serves(const ReferenceRequest& request) const {
    const Lens& lens = request.lens;
    if (request.formula != made_for_.formula || request.doubles != made_for_.doubles ||
        lens.view.skew != made_for_.lens.view.skew || (reached_limit_ && request.limit > made_for_.limit) ||
        lens.tolerance() < made_for_.lens.tolerance() * WideReal{spare_depth})
        return false;
    const DecimalComplex wanted = anchor_for(request.formula, lens);
    const Fold axes = folded_axes(rule_of(request.formula));
    if ((axes.re && wanted.re.sign() == 0 && anchor_.re.sign() != 0) ||
        (axes.im && wanted.im.sign() == 0 && anchor_.im.sign() != 0))
        return false;
    const WideReal reach = reach_from(anchor_, lens) + cut_distance_;
    return reach * WideReal{skip_error_} < lens.tolerance() * WideReal{error_share};
}

Matrix2<double> unskewing_matrix(const Formula& formula, const View& view, std::int64_t limit,
                                 const Task& task) {
    const Matrix2<double> identity{1, 0, 0, 1};
    const Rule rule = rule_of(formula);
    if (formula.julia || !(rule.folds() || rule.conjugate))
        return identity;

    // Each step only turns, mirrors and magnifies. All the stretch comes from adding c, and so it is settled
    // by the time that the samples spread apart, which is where a reference orbit ends.
    const Lens lens{view, {1920, 1080}};
    const Orbits orbits = compute_orbits(orbits_request({formula, lens, limit}, view.centre), task);

    // The slope is that of the view as it is skewed now: J·skew. Its inverse times the skew is J⁻¹, and the
    // symmetric factor of that undoes the stretch.
    const Matrix2<double>& slope = orbits.slope.mantissa;
    const double area = determinant(slope) * determinant(view.skew);
    const double side = area < 0 ? -1 : 1;
    const Matrix2<double> m = view.skew * Matrix2<double>{slope.d, -slope.b * side, -slope.c, slope.a * side};
    const Complex<double> turn{m.a + m.d, m.c - m.b};
    const double length = std::sqrt(norm(turn) * std::abs(area));
    const Matrix2<double> skew =
        m * Matrix2<double>{turn.re / length, turn.im / length, -turn.im / length, turn.re / length};
    // A fold can flatten the view altogether.
    constexpr double most_stretch = 1e6;
    return largest_stretch(skew) < most_stretch ? skew : view.skew;
}

}  // namespace fathom::general
