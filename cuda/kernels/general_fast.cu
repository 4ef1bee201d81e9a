// The kernels of every other formula, for cards with fast doubles.

#include "cuda/kernels/iterate.cuh"
#include "render/fractal/general/deep_sampler.hpp"
#include "render/fractal/general/direct_sampler.hpp"

namespace fathom {

template const void* iterate_kernel<general::DirectSampler<double, false>>();
template const void* iterate_kernel<general::DirectSampler<double, true>>();
template const void* iterate_kernel<general::DeepSampler<double, false>>();
template const void* iterate_kernel<general::DeepSampler<double, true>>();

}  // namespace fathom
