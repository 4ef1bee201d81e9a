#include "render/frame/resident_plan.hpp"

#include <limits>

#include "render/frame/general_plan.hpp"

namespace fathom {
namespace {

template <class Real>
DirectSampler<Real> direct_sampler(const Plan& plan) {
    DirectSampler<Real> sampler{placement_cast<Real>(plan.lens.placement()),
                                {plan.formula.escape_radius, plan.lens.tolerance().narrow()}};
    // A method that is too coarse was chosen to show what that looks like.
    if (!std::is_same_v<Real, float> && !plan.too_coarse)
        sampler.head_start = head_start_cast<Real>(find_head_start(plan.head_start_request()));
    return sampler;
}

template <class Real, class Tail>
PerturbedSampler<Real, Tail> perturbed_sampler(const Plan& plan, const ResidentReference& resident) {
    const Reference& reference = *resident.reference();
    const DecimalComplex& point = reference.request.point;
    const Placement<double> placement = plan.lens.placement(point);
    const WideReal tolerance = plan.lens.tolerance();
    const WideReal farthest = plan.lens.radius() + modulus(displacement(point, plan.lens.view.centre));

    // A rounding is as likely to be anywhere within half a unit in the last place, and they add like noise.
    const double rounding = scale(1.0, -std::numeric_limits<float>::digits) / tolerance.mantissa;
    // Direct iteration errs by a unit in the last place. A double has bits to spare for a wider margin.
    const int tail_margin = stretch_margin + (sizeof(Tail) == sizeof(double) ? 6 : 0);
    const int release_size = tail_margin - std::numeric_limits<Tail>::digits - tolerance.exponent;
    const double release_radius = std::min(plan.formula.escape_radius, 4.0);

    const PerturbationRules rules{
        .table = {resident.array<SkipNode>(0), resident.array<SkipNodeRemainder>(1),
                  resident.array<Complex<float>>(2), resident.array<Complex<float>>(3), reference.facts.root},
        .c_exponent = placement.exponent,
        .c_size = farthest.exponent,
        .tolerance_exponent = tolerance.exponent,
        .error_limit = std::is_same_v<Real, float> ? static_cast<float>(1 / (rounding * rounding))
                                                   : std::numeric_limits<float>::infinity(),
        .release_exponent = 2 * release_size,
        .release_squared = static_cast<float>(release_radius * release_radius)};
    return {placement_cast<Real>(placement),
            rules,
            {static_cast<Tail>(point.re.to_double()), static_cast<Tail>(point.im.to_double())},
            {plan.formula.escape_radius, 0}};
}

}  // namespace

ResidentReference::ResidentReference(Backend& backend, std::shared_ptr<const Reference> reference)
    : reference_{std::move(reference)} {
    if (!backend.device().is_gpu()) {
        for (const SharedBytes& array : reference_->arrays)
            addresses_.push_back(array.bytes.data());
        return;
    }
    constexpr std::size_t alignment = 256;

    memory_ = backend.allocate(reference_->bytes() + alignment * reference_->arrays.size());
    std::byte* next = memory_.data();
    for (const SharedBytes& array : reference_->arrays) {
        backend.upload_aside(next, array.bytes.data(), array.bytes.size());
        addresses_.push_back(next);
        next += (array.bytes.size() + alignment - 1) / alignment * alignment;
    }
}

Samplers make_samplers(const Plan& plan, const ResidentReference* reference) {
    if (!plan.is_classic())
        return {general_sampler(plan, reference)};
    switch (plan.method) {
    case Method::textbook:
        return {TextbookSampler{plan.lens.placement(), Escape{plan.formula.escape_radius}}};
    case Method::single: return {direct_sampler<float>(plan)};
    case Method::perturbed:
        if (plan.fast_doubles)
            return {perturbed_sampler<float, double>(plan, *reference),
                    perturbed_sampler<double, double>(plan, *reference)};
        return {perturbed_sampler<float, float>(plan, *reference),
                perturbed_sampler<FloatPair, float>(plan, *reference)};
    default:
        if (plan.fast_doubles)
            return {direct_sampler<double>(plan)};
        return {direct_sampler<FloatPair>(plan)};
    }
}

}  // namespace fathom
