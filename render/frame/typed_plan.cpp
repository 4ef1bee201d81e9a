#include "render/frame/typed_plan.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "render/base/errors.hpp"
#include "render/device/iterators.hpp"
#include "render/formula/conditioning.hpp"
#include "render/reference/typed/rounding_trial.hpp"
#include "render/scene/recognition.hpp"

namespace fathom {
namespace {

// What a formula that asks for the limit is told while that is automatic.
constexpr std::int64_t nominal_limit = 1024;

// A point of an orbit takes MPC some microseconds, and its tables some hundred bytes.
constexpr std::int64_t longest_automatic_typed_orbit = 1 << 18;

Arguments arguments_of(const Plan& plan, std::optional<std::int64_t> limit) {
    const Formula& formula = plan.formula;
    const View& view = plan.camera.view;
    // What the formula does not read is left out, so that its references outlive a move of the view.
    const auto if_read = [&]<class T>(Input input, const T& value) {
        return formula.program()->reads(input) ? value : T{};
    };
    return {.parameters = formula.typed->parameter_values(),
            .julia = formula.julia,
            .escape_radius = formula.escape_radius,
            .limit = if_read(Input::limit, limit.value_or(nominal_limit)),
            .screen = if_read(Input::screen_size, plan.camera.image),
            .centre = if_read(Input::centre, view.centre),
            .magnification = if_read(Input::magnification, view.zoom),
            .rotation = if_read(Input::rotation, view.rotate)};
}

double largest_value(const Camera& camera) {
    return std::max(max_norm(camera.pixel_to_plane().centre) + camera.radius().narrow(), 1.0);
}

// The bits that place a sample among values of about the view's size, or of 1, and spare a few for a step's
// roundings.
double bits_to_place(const Camera& camera) {
    constexpr double spare_bits = 3;
    return std::log2(largest_value(camera)) - log2(camera.tolerance()) + spare_bits;
}

// What the formula loses beyond those. In a parameter plane the first pass is often from a special point.
// Later ones would mistake an orbit that is being attracted for one that loses its pixel.
double bits_lost(const Plan& plan) {
    constexpr double usual_bits = 3;
    const typed::BoundProgram& bound = *plan.typed;
    const auto [re, im] = plan.camera.pixel_to_plane().centre;
    const double condition =
        rounding_condition(*bound.program, bound.arguments, {re, im}, plan.camera.innermost_radius().narrow(),
                           bound.loop_reads_pixel ? 2 : 1);
    return std::max(std::log2(condition / largest_value(plan.camera)) - usual_bits, 0.0);
}

// The smooth count needs the size of the step after the bound is met, which may be its square.
double bits_to_converge(const typed::BoundProgram& bound) {
    constexpr double spare_bits = 4;
    if (bound.bounds.convergence == 0)
        return 0;
    const double powers = (*bound.program)[bound.convergence.measure].op == Op::norm ? 1 : 2;
    return std::min<double>(spare_bits - powers * std::log2(bound.bounds.convergence), mantissa_bits<double>);
}

// In a Julia set a view may pass by a critical point, where a cubic would shrink it by its size squared.
double bits_to_iterate(const Plan& plan, double lost) {
    const double depth = std::max(-log2(plan.camera.innermost_radius()), 0.0);
    return bits_to_place(plan.camera) + std::max(lost, plan.typed->loop_reads_pixel ? 0 : 2 * depth);
}

// Many orbits of an exponential do, and would have to be taken again.
bool overflows_floats(const typed::BoundProgram& bound) {
    return bound.program->uses(Op::exp) || bound.program->uses(Op::sin) || bound.program->uses(Op::cos);
}

// The watch over a released sample allows this many bits for all the roundings of a step.
constexpr int release_margin = 2;

// The watch follows z alone, and knows nothing of what large constants or a fine test make of its error.
bool may_release(const Plan& plan) {
    const typed::BoundProgram& bound = *plan.typed;
    const Program& program = *bound.program;
    return bound.shape.width == 2 && program.variables[bound.order.front()].next == program.results.z &&
           bound.fits_floats && bits_to_converge(bound) < plan.wide_digits() &&
           (plan.fast_doubles || !overflows_floats(bound));
}

typed::Release release_for(const Plan& plan, const DecimalComplex& reference_point) {
    if (plan.bits_lost > release_margin)
        return {};
    const Camera& camera = plan.camera;
    const WideReal farthest = camera.radius() + modulus(displacement(reference_point, camera.view.centre));
    const int spread_exponent = (camera.tolerance() / farthest).exponent;
    // The rows' sizes suit a view of about 1080 rows round its reference.
    constexpr int usual_spread_exponent = -18;
    return {std::max(usual_spread_exponent - spread_exponent, 0), spread_exponent};
}

bool has_detail(const Plan& plan) {
    return plan.channels.any() && plan.typed->shape.width <= typed::most_tracked_reals;
}

}  // namespace

void bind_formula(Plan& plan, std::optional<std::int64_t> limit, bool recognises) {
    if (!plan.formula.typed)
        return;
    plan.typed = typed::bind(*plan.formula.program(), arguments_of(plan, limit));
    if (auto family = recognises ? recognised_family(*plan.typed) : std::nullopt) {
        plan.formula = std::move(*family);
        plan.typed = nullptr;
    }
}

bool has_lingering_orbits(const Plan& plan) {
    if (!plan.typed || plan.typed->loop_reads_pixel)
        return false;
    // A step of 1/n² needs four bits of its own, so floats follow such an orbit only while n is below 2¹⁰.
    constexpr int passes = 1 << (mantissa_bits<float> - 4) / 2;
    const auto [re, im] = plan.camera.pixel_to_plane().centre;
    return orbits_linger(*plan.typed->program, plan.typed->arguments, {re, im}, plan.camera.radius().narrow(),
                         passes);
}

void choose_typed_method(Plan& plan) {
    const typed::BoundProgram& bound = *plan.typed;
    const double lost = plan.bits_lost = bits_lost(plan);
    if (plan.method != Method::automatic) {
        plan.method = plan.method == Method::textbook ? Method::double_precision : plan.method;
        plan.too_coarse = plan.method != Method::perturbed &&
                          bits_to_place(plan.camera) >
                              (plan.method == Method::single ? mantissa_bits<float> : mantissa_bits<double>);
        return;
    }
    const double bits = std::max(bits_to_iterate(plan, lost), bits_to_converge(bound));
    const bool pairs_converge = bits_to_converge(bound) <= mantissa_bits<FloatPair>;
    const bool fits_pairs = bound.fits_floats && pairs_converge;
    const bool floats_pay = !plan.fast_doubles || !overflows_floats(bound);
    if (bits <= mantissa_bits<float> && bound.fits_floats && floats_pay && !has_lingering_orbits(plan)) {
        plan.method = Method::single;
    } else if (!plan.fast_doubles && fits_pairs && bits <= mantissa_bits<FloatPair>) {
        plan.method = Method::double_precision;
    } else if (bits <= mantissa_bits<double> &&
               (plan.fast_doubles || !fits_pairs || !bound.obstacle.empty())) {
        plan.method = Method::double_precision;
        plan.fast_doubles = true;
    } else {
        // Without perturbation, doubles serve for as long as they place a sample within a tenth of a pixel.
        const bool makes_do =
            !bound.obstacle.empty() && bits_to_place(plan.camera) <= mantissa_bits<double> + 7;
        plan.method = makes_do ? Method::double_precision : Method::perturbed;
        // A sample that has left the reference behind is rounded like a direct one.
        constexpr double most_lost_by_pairs = 12;
        plan.fast_doubles = plan.fast_doubles || makes_do || !pairs_converge || lost > most_lost_by_pairs;
    }
}

ReferenceRequest typed_request(const Plan& plan, std::optional<std::int64_t> limit) {
    const Camera& camera = plan.camera;
    ReferenceRequest request{.formula = plan.formula,
                             .point = camera.view.centre,
                             .radius = camera.innermost_radius(),
                             .limit = limit.value_or(longest_automatic_typed_orbit),
                             .tolerance = camera.tolerance(),
                             .typed = plan.typed,
                             .fast_doubles = plan.fast_doubles};
    // People aim at the very points whose orbits meet a pole, and no offset from infinity is any use.
    if (plan.typed->has_poles) {
        request.point.re = request.point.re + Decimal{request.radius * WideReal{0.1713}, 4};
        request.point.im = request.point.im + Decimal{request.radius * WideReal{0.1087}, 4};
    }
    return request;
}

Reference typed_reference(const ReferenceRequest& request, std::size_t most_bytes, const Task& task) {
    const typed::BoundProgram& bound = *request.typed;
    if (!bound.obstacle.empty())
        throw InputError{fmt::format("this formula cannot be drawn deeper than doubles resolve, since {}",
                                     bound.obstacle)};
    const auto started = Clock::now();
    const typed::Compiled compiled = compile_perturbed(bound, false);
    // A skewed view must find its period within its short axis, which only the tolerance tells of. Samples
    // overshoot the limit by part of a round.
    const WideReal radius = std::min(request.radius, scale(request.tolerance, 19));
    const typed::Orbits orbits =
        compute_orbits(bound, compiled, {request.point, radius, request.limit + 64, most_bytes}, task);
    require_faithful_offsets(compiled, orbits, radius, request.fast_doubles, task);
    Reference reference{.request = request, .facts = {orbits.summary, milliseconds_since(started)}};
    // The errors of skips add up along an orbit, so each gets only a share of the tolerance.
    const double error = std::max((request.tolerance / request.radius).narrow() / 64, 0x1p-48);
    reference.table = tabulate(compiled, orbits, error, request.fast_doubles, task);
    reference.facts.table_ms = milliseconds_since(started) - reference.facts.orbit_ms;
    return reference;
}

double typed_strain(const Reference& reference, const ReferenceRequest& needed) {
    const ReferenceRequest& own = reference.request;
    const auto* tables = std::get_if<typed::ReferenceTables>(&reference.table);
    if (own.typed->arguments != needed.typed->arguments || own.fast_doubles != needed.fast_doubles ||
        (tables != nullptr && tables->widest_radius < needed.radius))
        return std::numeric_limits<double>::infinity();
    const WideReal distance = modulus(displacement(own.point, needed.point));
    return std::max((max(distance, own.radius) / needed.radius).narrow(),
                    (own.tolerance / needed.tolerance).narrow());
}

Plan with_serving_reference(Plan plan) {
    const auto* tables =
        plan.reference ? std::get_if<typed::ReferenceTables>(&plan.reference->table) : nullptr;
    if (tables != nullptr && tables->widest_radius < plan.camera.innermost_radius())
        plan.reference = compute_reference(typed_request(plan, plan.reference->request.limit), {});
    return plan;
}

typed::Compiled compile_for(const Plan& plan, bool releases) {
    const bool tangents = has_detail(plan) && plan.channels.distance;
    const bool perturbed = plan.method == Method::perturbed && plan.typed->obstacle.empty();
    if (!perturbed)
        return compile_direct(*plan.typed, tangents);
    typed::Compiled compiled = compile_perturbed(*plan.typed, tangents);
    if (releases && may_release(plan)) {
        compiled.tail = std::make_shared<const typed::Compiled>(
            compile_tail(*plan.typed, tangents, scale(1.0, release_margin - plan.wide_digits())));
    }
    return compiled;
}

TypedIterator typed_kernel(const Plan& plan, bool releases) {
    using Arithmetic = TypedIterator::Arithmetic;
    return {.compiled = std::make_shared<const typed::Compiled>(compile_for(plan, releases)),
            .arithmetic = plan.method == Method::single ? Arithmetic::floats
                          : plan.fast_doubles           ? Arithmetic::doubles
                                                        : Arithmetic::float_pairs,
            .has_detail = has_detail(plan)};
}

namespace {

TypedIterator first_typed_iterator(const Plan& plan, const ResidentReference* reference, bool releases) {
    const bool perturbed = plan.method == Method::perturbed;
    const Extent image = plan.camera.image;
    TypedIterator first = typed_kernel(plan, releases);
    first.settings = {
        .pixel_to_plane = perturbed ? plan.camera.pixel_to_plane(reference->reference()->request.point)
                                    : plan.camera.pixel_to_plane(),
        .screen_centre = {static_cast<float>(image.width) / 2, static_cast<float>(image.height) / 2},
        .channels = plan.channels,
        .bounds = plan.typed->bounds,
        .tables = perturbed ? reference->typed_tables() : typed::Tables{}};
    return first;
}

}  // namespace

TypedIterator typed_walker(Plan plan, const ResidentReference* reference) {
    plan.channels = {};
    TypedIterator walker = first_typed_iterator(plan, reference, false);
    if (plan.method != Method::perturbed && (plan.fast_doubles || !plan.typed->is_polynomial))
        walker.arithmetic = TypedIterator::Arithmetic::doubles;
    return walker;
}

Iterators typed_iterators(const Plan& plan, const ResidentReference* reference) {
    using Arithmetic = TypedIterator::Arithmetic;
    const typed::BoundProgram& bound = *plan.typed;
    const bool perturbed = plan.method == Method::perturbed;
    TypedIterator first = first_typed_iterator(plan, reference, true);
    if (first.compiled->tail) {
        const TypedIterator precise = first;
        const DecimalComplex& point = reference->reference()->request.point;
        first.reference_point = point.to_doubles();
        first.settings.release = release_for(plan, point);
        first.settings.promotes = !plan.fast_doubles && !bound.is_polynomial;
        return {first, precise};
    }
    if (perturbed || first.arithmetic == Arithmetic::doubles || bound.is_polynomial)
        return {first};
    // What overflows a float need not have escaped.
    TypedIterator precise = first;
    precise.arithmetic = Arithmetic::doubles;
    first.settings.promotes = true;
    return {first, precise};
}

}  // namespace fathom
