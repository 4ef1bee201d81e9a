#pragma once

#include <string>
#include <variant>

#include "render/device/cpu/batch.hpp"
#include "render/iterate/deep.hpp"

namespace fathom {

// The best instruction set that this processor has and the program was built for.
[[nodiscard]] std::string simd_target();

template <class S>
struct LaneWork {
    const S* iterator;
    const Batch<S>* batch;
};

// Lanes hold floats or doubles. Few samples need a precise deep iterator.
template <class... Watcher>
using LaneWorkWith = std::variant<LaneWork<DirectIterator<Quadratic, float, Watcher>>...,
                                  LaneWork<DirectIterator<Quadratic, double, Watcher>>...,
                                  LaneWork<DirectIterator<Rule, float, Watcher>>...,
                                  LaneWork<DirectIterator<Rule, double, Watcher>>...,
                                  LaneWork<DeepIterator<Quadratic, float, float, Watcher>>...,
                                  LaneWork<DeepIterator<Quadratic, float, double, Watcher>>...,
                                  LaneWork<DeepIterator<Power, float, float, Watcher>>...,
                                  LaneWork<DeepIterator<Power, float, double, Watcher>>...,
                                  LaneWork<DeepIterator<Rule, float, float, Watcher>>...,
                                  LaneWork<DeepIterator<Rule, float, double, Watcher>>...,
                                  LaneWork<DirectIterator<Quadratic, float, DistanceObserver>>,
                                  LaneWork<DirectIterator<Quadratic, double, DistanceObserver>>,
                                  LaneWork<DeepIterator<Quadratic, float, float, DistanceObserver>>,
                                  LaneWork<DeepIterator<Quadratic, float, double, DistanceObserver>>>;
using AnyLaneWork = LaneWorkWith<NoObserver, Observer>;

[[nodiscard]] bool run_lane_work(const AnyLaneWork& work);

// Does what `advance_singly` does, with the same counts, a vector of samples at a time. Returns false, having
// done nothing, on a processor that has no vectors with fused multiply-add.
template <class S>
    requires std::is_constructible_v<AnyLaneWork, LaneWork<S>>
[[nodiscard]] bool advance_in_lanes(const S& iterator, const Batch<S>& batch) {
    return run_lane_work(LaneWork<S>{&iterator, &batch});
}

}  // namespace fathom
