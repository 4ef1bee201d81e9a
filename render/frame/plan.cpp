#include "render/frame/plan.hpp"

#include <algorithm>

#include "render/frame/auto_limit.hpp"
#include "render/frame/ladder_plan.hpp"
#include "render/frame/typed_plan.hpp"
#include "render/reference/inside.hpp"
#include "render/reference/resolution.hpp"

namespace fathom {
namespace {

// Doubles at up to this cost beat the floats and float pairs that would replace them.
constexpr int highest_fast_double_cost = 8;

constexpr int float_pair_digits = mantissa_bits<FloatPair> - 2;  // its sums are not rounded correctly

// How many bits of mantissa direct iteration needs.
double digits_needed(const Plan& plan) {
    const Camera& camera = plan.camera;
    if (!plan.formula.is_classic())
        return direct_bits_needed(plan.formula, camera);
    // It rounds c, and then z at every step. The later roundings count for ever less, as the orbit's
    // sensitivity to c grows, so it is the size of c that matters. At this bound floats get at most 0.2% of
    // the counts wrong that are not chaotic.
    constexpr double allowed_tolerances = 1.6;
    const double largest_c = std::sqrt(norm(camera.pixel_to_plane().centre)) + camera.radius().narrow();
    return std::log2(std::clamp(largest_c, 1.0 / 3, 2.0) / allowed_tolerances) - log2(camera.tolerance());
}

Method cheapest_method(Plan plan) {
    const double digits = digits_needed(plan);
    if (digits <= mantissa_bits<float>)
        return Method::single;
    // A series approximation is worked out in doubles, and can stretch a view until float pairs resolve it.
    plan.method = Method::double_precision;
    const bool direct = digits <= plan.wide_digits() ||
                        (digits <= mantissa_bits<double> && plan.may_use_series_approximation() &&
                         has_series_approximation(plan.series_approximation_request())) ||
                        is_provably_inside(plan.formula, plan.camera);
    return direct ? Method::double_precision : Method::perturbed;
}

}  // namespace

ReferenceRequest Plan::reference_request(std::optional<std::int64_t> limit, int threads) const {
    if (typed)
        return typed_request(*this, limit);
    ReferenceRequest request =
        reference_request_for(formula, camera, limit.value_or(longest_automatic_orbit), threads);
    request.automatic = !limit;
    request.gpu = orbit_gpu;
    request.strides = rung != Rung::perturbation;
    return request;
}

SeriesApproximationRequest Plan::series_approximation_request() const {
    SeriesApproximationRequest request{camera.pixel_to_plane().centre, camera.radius().narrow(),
                                       camera.tolerance().narrow(), formula.escape_radius};
    if (!fast_doubles && digits_needed(*this) > float_pair_digits)
        request.least_slope = scale(1.0, stretch_margin - float_pair_digits) / request.tolerance;
    return request;
}

bool Plan::may_use_series_approximation() const {
    // A series passes over the iterates that a trail is made of. And a method that is too coarse was chosen
    // to show what that looks like.
    return formula.is_classic() && method == Method::double_precision && !too_coarse &&
           channels.texture == Texture::none && channels.interior == InteriorStyle::flat;
}

int Plan::wide_digits() const {
    return fast_doubles ? mantissa_bits<double> : float_pair_digits;
}

bool Plan::is_direct_by_luck() const {
    return !typed && method == Method::double_precision && !too_coarse &&
           digits_needed(*this) > wide_digits();
}

bool Plan::is_tied_to_view() const {
    const auto reads = [&](Input input) {
        return channels.reads(input) || (typed && typed->program->reads(input));
    };
    return reads(Input::screen_pixel) || reads(Input::centre);
}

PlanSummary Plan::summary() const {
    PlanSummary summary{"double", "doubles", too_coarse, mantissa_bits<double>, method, true};
    if (method == Method::textbook)
        summary.method = rung.value_or(Rung::textbook) == Rung::textbook ? "textbook" : "ladder";
    else if (method == Method::single)
        summary = {"single", "floats", too_coarse, mantissa_bits<float>, method};
    else if (method == Method::perturbed)
        summary = {"perturbed", fast_doubles ? "floats and doubles" : "floats and float pairs", false, 0,
                   method};
    else if (!fast_doubles)
        summary = {"float-pair", "float pairs", too_coarse, mantissa_bits<FloatPair>, method};
    if (rung == Rung::perturbation)
        summary = {"perturbed", "doubles", too_coarse, 0, method, true};
    if (typed && method == Method::perturbed) {
        summary.arithmetic = fast_doubles ? "doubles" : "float pairs";
        summary.in_doubles = fast_doubles;
    }
    if (reference) {
        const OrbitSummary& orbit = reference->facts.orbit;
        summary.precision_bits = orbit.precision_bits;
        summary.orbit_length = orbit.length;
        summary.orbit_moves = orbit.moves;
        summary.orbit_strides = orbit.strides;
        summary.period = orbit.end == OrbitEnd::period ? orbit.length : 0;
        summary.reference_ms = reference->facts.orbit_ms;
        summary.table_ms = reference->facts.table_ms;
        summary.reference_bytes = reference->bytes();
    }
    return summary;
}

bool has_fast_doubles(Fp64 fp64, const DeviceInfo& device) {
    return fp64 == Fp64::automatic ? device.double_cost <= highest_fast_double_cost : fp64 == Fp64::fast;
}

Plan choose_plan(const Scene& scene, const Camera& camera, const PlanOptions& options,
                 const DeviceInfo& device) {
    Plan plan{scene.formula, scene.colouring.channels(), camera, options.method};
    plan.orbit_gpu = device.orbit_gpu;
    // Whoever asks for doubles by name wants to see what they cost.
    plan.fast_doubles = has_fast_doubles(options.fp64, device) || options.method == Method::double_precision;
    plan.fast_doubles = plan.fast_doubles || plan.channels.doubles;
    plan.channels.distance = plan.channels.distance || options.distance;
    bind_formula(plan, scene.iterations, options.recognises_families);
    if (plan.typed) {
        choose_typed_method(plan);
    } else if (plan.method == Method::automatic) {
        plan.method = cheapest_method(plan);
    } else if (plan.method == Method::textbook && plan.formula.is_classic() && !options.distance &&
               !scene.colouring[0].channels().any() && plan.channels.traced.empty()) {
        // The ladder knows one formula, and no channels. The upper layers of a look go without theirs, but
        // it gives way if the bottom layer needs any, or any layer has an orbit stage.
        choose_rung(plan, options.rung, digits_needed(plan));
    } else if (plan.method != Method::perturbed) {
        if (plan.method == Method::textbook)
            plan = {plan.formula, plan.channels, camera, Method::double_precision};
        plan.too_coarse = digits_needed(plan) >
                          (plan.method == Method::single ? mantissa_bits<float> : mantissa_bits<double>);
    }
    if (plan.channels.doubles && options.method == Method::automatic && plan.method == Method::single)
        plan.method = Method::double_precision;
    return plan;
}

Plan make_plan(const Scene& scene, const Camera& camera, const PlanOptions& options, const DeviceInfo& device,
               const Task& task, std::shared_ptr<const Reference> reuse) {
    Plan plan = choose_plan(scene, camera, options, device);
    if (plan.method == Method::perturbed) {
        const ReferenceRequest request = plan.reference_request(scene.iterations, options.threads);
        plan.reference =
            reuse && reuse->serves(request) ? std::move(reuse) : compute_reference(request, task);
    }
    return plan;
}

}  // namespace fathom
