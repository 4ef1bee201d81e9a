#pragma once

#include <string>

#include "render/cpu/batch.hpp"
#include "render/fractal/classic/perturbed.hpp"
#include "render/fractal/general/direct_sampler.hpp"

namespace fathom {

// The best instruction set that this processor has and the program was built for.
[[nodiscard]] std::string simd_target();

// These do what `advance_singly` does, with the same results, a vector of samples at a time.
void advance_in_lanes(const DirectSampler<float>& sampler, const Batch<DirectSampler<float>>& batch);
void advance_in_lanes(const DirectSampler<double>& sampler, const Batch<DirectSampler<double>>& batch);
void advance_in_lanes(const PerturbedSampler<float, float>& sampler,
                      const Batch<PerturbedSampler<float, float>>& batch);
void advance_in_lanes(const PerturbedSampler<float, double>& sampler,
                      const Batch<PerturbedSampler<float, double>>& batch);

void advance_in_lanes(const general::DirectSampler<float, false>& sampler,
                      const Batch<general::DirectSampler<float, false>>& batch);
void advance_in_lanes(const general::DirectSampler<double, false>& sampler,
                      const Batch<general::DirectSampler<double, false>>& batch);

}  // namespace fathom
