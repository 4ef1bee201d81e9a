// The Mandelbrot set's kernels in single precision, which is all that a card with slow doubles runs. A test
// sees to it that their PTX has no double.
//
// Each is the one kernel of iterate.cuh, which hands out samples and watches the clock, around an iterator
// that knows the mathematics. To read them from the simplest up:
//
//   mandelbrot_naive.cu          the whole thing in one function, as a tutorial has it
//   render/iterate/ladder/       the same loop as an iterator, and then one improvement at a time
//   render/iterate/direct.hpp    with batched escape tests, cycle detection and a series approximation
//   render/iterate/deep.hpp      perturbation with skips, for any depth

#include "cuda/kernels/iterate.cuh"
#include "render/iterate/deep.hpp"

namespace fathom {

template const void* iterate_kernel<DirectIterator<Quadratic, float>>();
template const void* iterate_kernel<DirectIterator<Quadratic, FloatPair>>();
template const void* iterate_kernel<DeepIterator<Quadratic, float, float>>();
template const void* iterate_kernel<DeepIterator<Quadratic, FloatPair, float>>();

template const void* iterate_kernel<DirectIterator<Quadratic, float, DistanceObserver>>();
template const void* iterate_kernel<DirectIterator<Quadratic, FloatPair, DistanceObserver>>();
template const void* iterate_kernel<DeepIterator<Quadratic, float, float, DistanceObserver>>();
template const void* iterate_kernel<DeepIterator<Quadratic, FloatPair, float, DistanceObserver>>();

template const void* iterate_kernel<DirectIterator<Quadratic, float, Observer>>();
template const void* iterate_kernel<DirectIterator<Quadratic, FloatPair, Observer>>();
template const void* iterate_kernel<DeepIterator<Quadratic, float, float, Observer>>();
template const void* iterate_kernel<DeepIterator<Quadratic, FloatPair, float, Observer>>();

}  // namespace fathom
