// Highway includes this file again for each instruction set, and picks among the copies at run time.

#include "render/cpu/simd.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

// AVX-512, AVX2 and the baseline are enough; vectors of no fixed size cannot be members of a struct.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_EMU128))
#define HWY_BROKEN_EMU128 0

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fathom::HWY_NAMESPACE {

#include "render/cpu/lanes-inl.hpp"
#include "render/math/complex-inl.hpp"

#include "render/cpu/fetch-inl.hpp"
#include "render/fractal/classic/direct-inl.hpp"
#include "render/fractal/classic/perturbed-inl.hpp"

#include "render/fractal/general/rule-inl.hpp"

#include "render/fractal/general/direct-inl.hpp"

#include "render/cpu/packets-inl.hpp"

// Highway dispatches to plain functions only.
void direct_single(const DirectSampler<float>& sampler, const Batch<DirectSampler<float>>& batch) {
    advance_direct(sampler, batch);
}

void direct_double(const DirectSampler<double>& sampler, const Batch<DirectSampler<double>>& batch) {
    advance_direct(sampler, batch);
}

void perturbed_single(const PerturbedSampler<float, float>& sampler,
                      const Batch<PerturbedSampler<float, float>>& batch) {
    advance_perturbed(sampler, batch);
}

void perturbed_double(const PerturbedSampler<float, double>& sampler,
                      const Batch<PerturbedSampler<float, double>>& batch) {
    advance_perturbed(sampler, batch);
}

void general_single(const general::DirectSampler<float, false>& sampler,
                    const Batch<general::DirectSampler<float, false>>& batch) {
    advance_direct(sampler, batch);
}

void general_double(const general::DirectSampler<double, false>& sampler,
                    const Batch<general::DirectSampler<double, false>>& batch) {
    advance_direct(sampler, batch);
}

const char* target_name() {
    return HWY_TARGET == HWY_AVX3     ? "AVX-512"
           : HWY_TARGET == HWY_EMU128 ? "baseline"
                                      : hwy::TargetName(HWY_TARGET);
}

}  // namespace fathom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fathom {

HWY_EXPORT(direct_single);
HWY_EXPORT(direct_double);
HWY_EXPORT(perturbed_single);
HWY_EXPORT(perturbed_double);
HWY_EXPORT(general_single);
HWY_EXPORT(general_double);
HWY_EXPORT(target_name);

std::string simd_target() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

void advance_in_lanes(const DirectSampler<float>& sampler, const Batch<DirectSampler<float>>& batch) {
    HWY_DYNAMIC_DISPATCH(direct_single)(sampler, batch);
}

void advance_in_lanes(const DirectSampler<double>& sampler, const Batch<DirectSampler<double>>& batch) {
    HWY_DYNAMIC_DISPATCH(direct_double)(sampler, batch);
}

void advance_in_lanes(const PerturbedSampler<float, float>& sampler,
                      const Batch<PerturbedSampler<float, float>>& batch) {
    HWY_DYNAMIC_DISPATCH(perturbed_single)(sampler, batch);
}

void advance_in_lanes(const PerturbedSampler<float, double>& sampler,
                      const Batch<PerturbedSampler<float, double>>& batch) {
    HWY_DYNAMIC_DISPATCH(perturbed_double)(sampler, batch);
}

void advance_in_lanes(const general::DirectSampler<float, false>& sampler,
                      const Batch<general::DirectSampler<float, false>>& batch) {
    HWY_DYNAMIC_DISPATCH(general_single)(sampler, batch);
}

void advance_in_lanes(const general::DirectSampler<double, false>& sampler,
                      const Batch<general::DirectSampler<double, false>>& batch) {
    HWY_DYNAMIC_DISPATCH(general_double)(sampler, batch);
}

}  // namespace fathom
#endif
