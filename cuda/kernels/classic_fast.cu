// The Mandelbrot set's kernels that use doubles.

#include "cuda/kernels/iterate.cuh"
#include "render/fractal/classic/perturbed.hpp"
#include "render/fractal/classic/textbook.hpp"

namespace fathom {

template const void* iterate_kernel<TextbookSampler>();
template const void* iterate_kernel<DirectSampler<double>>();
template const void* iterate_kernel<PerturbedSampler<float, double>>();
template const void* iterate_kernel<PerturbedSampler<double, double>>();

}  // namespace fathom
