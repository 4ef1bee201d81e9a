// The Mandelbrot set's kernels for cards with slow doubles. A test sees to it that their PTX has none.

#include "cuda/kernels/iterate.cuh"
#include "render/fractal/classic/perturbed.hpp"

namespace fathom {

template const void* iterate_kernel<DirectSampler<float>>();
template const void* iterate_kernel<DirectSampler<FloatPair>>();
template const void* iterate_kernel<PerturbedSampler<float, float>>();
template const void* iterate_kernel<PerturbedSampler<FloatPair, float>>();

}  // namespace fathom
