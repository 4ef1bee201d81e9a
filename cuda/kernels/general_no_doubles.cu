// The kernels of every other formula, for cards with slow doubles. A test sees to it that their PTX has none.

#include "cuda/kernels/iterate.cuh"
#include "render/fractal/general/deep_sampler.hpp"
#include "render/fractal/general/direct_sampler.hpp"

namespace fathom {

template const void* iterate_kernel<general::DirectSampler<float, false>>();
template const void* iterate_kernel<general::DirectSampler<float, true>>();
template const void* iterate_kernel<general::DirectSampler<FloatPair, false>>();
template const void* iterate_kernel<general::DirectSampler<FloatPair, true>>();
template const void* iterate_kernel<general::DeepSampler<FloatPair, false>>();
template const void* iterate_kernel<general::DeepSampler<FloatPair, true>>();

}  // namespace fathom
