#pragma once

#include <variant>

#include "render/fractal/classic/direct.hpp"
#include "render/fractal/classic/perturbed.hpp"
#include "render/fractal/classic/textbook.hpp"
#include "render/fractal/general/deep_sampler.hpp"
#include "render/fractal/general/direct_sampler.hpp"

namespace fathom {

// Every sampler that a plan can choose. Each is a kernel on the GPU and a loop on the CPU.
using AnySampler =
    std::variant<DirectSampler<float>, DirectSampler<double>, DirectSampler<FloatPair>, TextbookSampler,
                 PerturbedSampler<float, double>, PerturbedSampler<double, double>,
                 PerturbedSampler<float, float>, PerturbedSampler<FloatPair, float>,
                 general::DirectSampler<float, false>, general::DirectSampler<float, true>,
                 general::DirectSampler<double, false>, general::DirectSampler<double, true>,
                 general::DirectSampler<FloatPair, false>, general::DirectSampler<FloatPair, true>,
                 general::DeepSampler<double, false>, general::DeepSampler<double, true>,
                 general::DeepSampler<FloatPair, false>, general::DeepSampler<FloatPair, true>>;

}  // namespace fathom
