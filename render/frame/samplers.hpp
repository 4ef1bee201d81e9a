#pragma once

#include <variant>

#include "render/fractal/classic/direct.hpp"
#include "render/fractal/classic/perturbed.hpp"
#include "render/fractal/classic/textbook.hpp"

namespace fathom {

// Every sampler that a plan can choose. Each is a kernel on the GPU and a loop on the CPU.
using AnySampler = std::variant<DirectSampler<float>, DirectSampler<double>, TextbookSampler,
                                PerturbedSampler<float, double>, PerturbedSampler<double, double>,
                                PerturbedSampler<float, float>, PerturbedSampler<FloatPair, float>>;

}  // namespace fathom
