#include "render/frame/resident_plan.hpp"

#include <limits>

#include "render/device/iterators.hpp"
#include "render/frame/ladder_plan.hpp"
#include "render/frame/trace_plan.hpp"
#include "render/frame/typed_plan.hpp"
#include "render/reference/folded/folded_orbit.hpp"
#include "render/reference/inside.hpp"
#include "render/reference/resolution.hpp"
#include "render/reference/skip/laps.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

template <class Real>
Complex<Real> rounded(const DecimalComplex& z) {
    return complex_cast<Real>(z.to_doubles());
}

// |c| in a Julia set. In the parameter plane no c that matters is larger than 2.
double size_of_c(const Formula& formula) {
    return formula.julia ? std::sqrt(norm(rounded<double>(*formula.julia))) : 2;
}

template <class Step>
Step step_of(const Formula& formula) {
    if constexpr (is_folded<Step>)
        return rule_of(formula);
    else if constexpr (is_quadratic<Step>)
        return {};
    else
        return {formula.power};
}

SlopeUnit slope_unit(const Plan& plan) {
    const PixelToPlane<double> view = plan.camera.pixel_to_plane(plan.camera.view.centre);
    const ScaledMatrix axes{view.axes, view.exponent};
    return {axes.exponent, matrix_cast<float>(axes.mantissa)};
}

template <class Step, class Real, class Watcher>
DirectLoop<Step, Real, Watcher> direct_loop(const Formula& formula, const Watcher& observer,
                                            double cycle_tolerance) {
    const auto escape_at = [&](double radius) {
        return is_quadratic<Step> ? Escape{radius} : Escape{radius, formula.power};
    };
    const double radius = formula.escape_radius;
    const Escape escape = escape_at(radius);
    DirectLoop<Step, Real, Watcher> loop{.step = step_of<Step>(formula),
                                         .observer = observer,
                                         .escape = escape,
                                         .bailout_squared = static_cast<Real>(escape.bailout_squared),
                                         .far_squared = static_cast<Real>(escape_at(256).bailout_squared),
                                         .cycle_tolerance = static_cast<Real>(max(cycle_tolerance, 0x1p-100)),
                                         .may_return =
                                             std::pow(radius, formula.power) - size_of_c(formula) < radius};
    if constexpr (Watcher::active)
        loop.round_source = loop.source = formula.julia ? 0 : scale(LeadFor<Real>{1}, observer.unit.exponent);
    return loop;
}

template <class Step, class Real, class Watcher>
DirectIterator<Step, Real, Watcher> direct_iterator(const Plan& plan, const Watcher& observer) {
    // In the Mandelbrot set even an orbit beside the cusp moves by c's distance from the set in every step,
    // so one that returns as close as rounding may move c is on a cycle. Elsewhere it must return within a
    // few roundings.
    const double cycle_tolerance =
        is_quadratic<Step> ? plan.camera.tolerance().narrow() : scale(1.0, 2 - mantissa_bits<Real>);
    DirectIterator<Step, Real, Watcher> iterator{
        .pixel_to_plane = pixel_to_plane_cast<Real>(plan.camera.pixel_to_plane()),
        .loop = direct_loop<Step, Real>(plan.formula, observer, cycle_tolerance),
        .all_inside = !plan.too_coarse && plan.channels.interior == InteriorStyle::flat &&
                      is_provably_inside(plan.formula, plan.camera),
        .julia = plan.formula.julia.has_value(),
        .julia_c = rounded<Real>(plan.formula.julia.value_or(DecimalComplex{}))};
    if (!iterator.all_inside && plan.may_use_series_approximation())
        iterator.series =
            series_approximation_cast<Real>(find_series_approximation(plan.series_approximation_request()));
    return iterator;
}

// See PerturbationRules::release_exponent.
template <class Tail>
int release_exponent(const Plan& plan) {
    // Once they are released, samples see the Julia set at about this scale.
    const WideReal scale_at_release{0x1p-20};
    if (constant_bits_needed(plan.formula, scale_at_release) > mantissa_bits<Tail>)
        return std::numeric_limits<int>::max();
    // Direct iteration errs by a unit in the last place. A double has bits to spare for a wider margin.
    const int margin = stretch_margin + (std::is_same_v<Tail, double> ? 6 : 0);
    int size = margin - mantissa_bits<Tail> - plan.camera.tolerance().exponent;
    // A view that has spread to a size s < 1 may yet pass over 0, and shrink to sᵖ. The Mandelbrot set's
    // series hold until that no longer matters.
    const int spread = size + plan.camera.radius().exponent;
    if (!plan.formula.is_classic() && spread < 0)
        size += spread / plan.formula.power - spread;
    return 2 * size;
}

template <class Step, class Real, class Tail, class Watcher>
DeepIterator<Step, Real, Tail, Watcher> deep_iterator(const Plan& plan, const Watcher& observer,
                                                      const ResidentReference& resident) {
    const Formula& formula = plan.formula;
    const bool julia = formula.julia.has_value();
    const DecimalComplex& point = resident.reference()->request.point;
    const DecimalComplex c = formula.julia.value_or(point);
    const PixelToPlane<double> pixel_to_plane = plan.camera.pixel_to_plane(point);
    const WideReal tolerance = plan.camera.tolerance();
    WideReal farthest = plan.camera.radius() + modulus(displacement(point, plan.camera.view.centre));
    // What a BLA leaves out must be small beside the short axis of a skewed view.
    if (is_folded<Step>)
        farthest = farthest *
                   WideReal{largest_stretch(plan.camera.view.skew) / smallest_stretch(plan.camera.view.skew)};

    // A rounding is as likely to be anywhere within half a unit in the last place, and they add like noise.
    // Sensitivity takes dw/dc for its largest term. Where the terms cancel, as they do in a cascade of period
    // doublings, a rounding moves a sample that much further than it reckons.
    const int hidden_bits = std::clamp(resident.reference()->facts.orbit.cancelled_bits - 2, 0, 40);
    const double rounding = scale(1.0, hidden_bits - mantissa_bits<float>) / tolerance.mantissa;
    const double release_radius =
        std::min(formula.escape_radius, escape_bound(size_of_c(formula), formula.power));

    PerturbationRules<Step, Watcher> rules{
        .table = resident.table<SkipFor<Step>>(plan.channels),
        .step = step_of<Step>(formula),
        .observer = observer,
        .julia = julia,
        .along = needles(rule_of(formula), c),
        .gain_factor = static_cast<float>(gain_factor(formula.power)),
        .c_exponent = julia ? absent_exponent : pixel_to_plane.exponent,
        .c_size = julia ? absent_exponent : farthest.exponent,
        .tolerance_exponent = tolerance.exponent,
        .error_limit = std::is_same_v<Real, float> ? static_cast<float>(1 / (rounding * rounding))
                                                   : std::numeric_limits<float>::infinity(),
        .release_exponent = release_exponent<Tail>(plan),
        .release_squared = static_cast<float>(release_radius * release_radius)};
    if constexpr (!is_folded<Step>) {
        const auto& table = std::get<SkipTable<SeriesSkip>>(resident.reference()->table);
        rules.c_reach = rules.c_size < table.stride_c_radius ? second_order_reach : 0;
        rules.strided = !table.long_lengths.empty() || resident.reference()->facts.orbit.strides > 0;
        if constexpr (is_quadratic<Step>)
            rules.laps = find_laps(table, rules.c_size, tolerance.exponent, mantissa_bits<Real>);
        // While some of a CPU's lanes take laps the others wait, which a few laps do not repay.
        if (std::is_same_v<Real, float> && resident.reference()->request.limit < rules.laps.worthwhile_from)
            rules.laps = {};
    }
    auto tail = direct_loop<DirectStep<Step>, Tail>(formula, observer, 0);
    // A sample that is released before it escapes has at least this |dw/dc|², to which c adds only 1.
    if (rules.release_exponent >= 2 * 16)
        tail.round_source = 0;
    return {pixel_to_plane_cast<Real>(pixel_to_plane), rules, rounded<Tail>(c), tail};
}

template <class Step, class Watcher>
Iterators iterators_of(const Plan& plan, const Watcher& observer, const ResidentReference* reference) {
    using Direct = DirectStep<Step>;
    if (plan.method == Method::single)
        return {direct_iterator<Direct, float>(plan, observer)};
    if (plan.method != Method::perturbed && plan.fast_doubles)
        return {direct_iterator<Direct, double>(plan, observer)};
    if (plan.method != Method::perturbed)
        return {direct_iterator<Direct, FloatPair>(plan, observer)};
    if (plan.fast_doubles) {
        return {deep_iterator<Step, float, double>(plan, observer, *reference),
                deep_iterator<Step, double, double>(plan, observer, *reference)};
    }
    return {deep_iterator<Step, float, float>(plan, observer, *reference),
            deep_iterator<Step, FloatPair, float>(plan, observer, *reference)};
}

template <class Step>
Iterators iterators_of(const Plan& plan, const ResidentReference* reference) {
    if (!plan.channels.any())
        return iterators_of<Step>(plan, NoObserver{}, reference);
    if constexpr (is_quadratic<Step>) {
        if (!plan.channels.has_trail())
            return iterators_of<Step>(plan, DistanceObserver{slope_unit(plan)}, reference);
    }
    return iterators_of<Step>(plan, Observer{slope_unit(plan), plan.channels}, reference);
}

Iterators counting_iterators(const Plan& plan, const ResidentReference* reference) {
    if (plan.typed)
        return typed_iterators(plan, reference);
    if (plan.rung && *plan.rung < Rung::skips)
        return rung_iterators(plan, *plan.rung, reference);
    if (plan.formula.is_classic())
        return iterators_of<Quadratic>(plan, reference);
    return rule_of(plan.formula).is_holomorphic() ? iterators_of<Power>(plan, reference)
                                                  : iterators_of<Rule>(plan, reference);
}

// It follows an orbit to the escape radius itself, unless the step past that would overflow.
template <class Real>
trace::DirectWalker<Real> direct_walker(const Plan& plan) {
    const Formula& formula = plan.formula;
    const double widest = std::exp2((std::is_same_v<Real, double> ? 500.0 : 60.0) / formula.power);
    const double bailout = std::min(formula.escape_radius, widest);
    return {.pixel_to_plane = pixel_to_plane_cast<Real>(plan.camera.pixel_to_plane()),
            .rule = rule_of(formula),
            .escape = Escape{formula.escape_radius, formula.power, widest},
            .bailout_squared = static_cast<Real>(bailout * bailout),
            .julia = formula.julia.has_value(),
            .julia_c = rounded<Real>(formula.julia.value_or(DecimalComplex{}))};
}

template <class Step, class Real, class Tail>
trace::DeepWalker<Step, Real, Tail> deep_walker(const Plan& plan, const ResidentReference& reference) {
    return {deep_iterator<Step, Real, Tail>(plan, NoObserver{}, reference), direct_walker<Tail>(plan)};
}

// A walker has no precise iterator to hand over to, so it is one itself.
TraceIterator::Walker walker_for(const Plan& plan, const ResidentReference* reference) {
    if (plan.typed)
        return typed_walker(plan, reference);
    if (plan.method != Method::perturbed) {
        if (plan.fast_doubles || plan.is_direct_by_luck())
            return direct_walker<double>(plan);
        if (plan.method == Method::single)
            return direct_walker<float>(plan);
        return direct_walker<FloatPair>(plan);
    }
    const auto of_step = [&]<class Step>(Step) -> TraceIterator::Walker {
        if (plan.fast_doubles)
            return deep_walker<Step, double, double>(plan, *reference);
        return deep_walker<Step, FloatPair, float>(plan, *reference);
    };
    return rule_of(plan.formula).is_holomorphic() ? of_step(Power{}) : of_step(Rule{});
}

}  // namespace

Iterators make_iterators(const Plan& plan, const ResidentReference* reference) {
    Iterators iterators = counting_iterators(plan, reference);
    iterators.styles_interior = plan.channels.interior != InteriorStyle::flat;
    iterators.stages_read_limit = plan.channels.reads(Input::limit);
    if (!plan.channels.traced.empty())
        iterators.tracer = tracer_for(plan, walker_for(plan, reference));
    return iterators;
}

}  // namespace fathom
