// The Mandelbrot set's kernels that use doubles; see mandelbrot.cu.

#include "cuda/kernels/iterate.cuh"
#include "render/iterate/deep.hpp"

namespace fathom {

template const void* iterate_kernel<DirectIterator<Quadratic, double>>();
template const void* iterate_kernel<DeepIterator<Quadratic, float, double>>();
template const void* iterate_kernel<DeepIterator<Quadratic, double, double>>();

template const void* iterate_kernel<DirectIterator<Quadratic, double, DistanceObserver>>();
template const void* iterate_kernel<DeepIterator<Quadratic, float, double, DistanceObserver>>();
template const void* iterate_kernel<DeepIterator<Quadratic, double, double, DistanceObserver>>();

template const void* iterate_kernel<DirectIterator<Quadratic, double, Observer>>();
template const void* iterate_kernel<DeepIterator<Quadratic, float, double, Observer>>();
template const void* iterate_kernel<DeepIterator<Quadratic, double, double, Observer>>();

}  // namespace fathom
