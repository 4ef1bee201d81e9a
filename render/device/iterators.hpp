#pragma once

#include <variant>

#include "render/device/any_iterator.hpp"
#include "render/device/slice.hpp"
#include "render/device/trace_iterator.hpp"
#include "render/iterate/deep.hpp"
#include "render/iterate/ladder/interior.hpp"
#include "render/iterate/ladder/perturbation.hpp"

namespace fathom {

template <class... Watcher>
using IteratorWith = std::variant<
    TypedIterator, TraceIterator, DirectIterator<Quadratic, float, Watcher>...,
    DirectIterator<Quadratic, double, Watcher>..., DirectIterator<Quadratic, FloatPair, Watcher>...,
    DirectIterator<Rule, float, Watcher>..., DirectIterator<Rule, double, Watcher>...,
    DirectIterator<Rule, FloatPair, Watcher>..., DeepIterator<Quadratic, float, double, Watcher>...,
    DeepIterator<Quadratic, double, double, Watcher>..., DeepIterator<Quadratic, float, float, Watcher>...,
    DeepIterator<Quadratic, FloatPair, float, Watcher>..., DeepIterator<Power, float, double, Watcher>...,
    DeepIterator<Power, double, double, Watcher>..., DeepIterator<Power, float, float, Watcher>...,
    DeepIterator<Power, FloatPair, float, Watcher>..., DeepIterator<Rule, float, double, Watcher>...,
    DeepIterator<Rule, double, double, Watcher>..., DeepIterator<Rule, float, float, Watcher>...,
    DeepIterator<Rule, FloatPair, float, Watcher>..., DirectIterator<Quadratic, float, DistanceObserver>,
    DirectIterator<Quadratic, FloatPair, DistanceObserver>,
    DeepIterator<Quadratic, float, float, DistanceObserver>,
    DeepIterator<Quadratic, FloatPair, float, DistanceObserver>,
    DirectIterator<Quadratic, double, DistanceObserver>,
    DeepIterator<Quadratic, float, double, DistanceObserver>,
    DeepIterator<Quadratic, double, double, DistanceObserver>, TextbookIterator<double>,
    TextbookIterator<float>, BatchedIterator<double>, BatchedIterator<float>, InteriorIterator<double>,
    InteriorIterator<float>, PerturbationIterator>;

// Every iterator that a plan can choose. Each is a kernel on the GPU and a loop on the CPU.
struct AnyIterator::Choice {
    IteratorWith<NoObserver, Observer> iterator;
};

template <class S>
    requires requires { S::name; }
AnyIterator::AnyIterator(const S& iterator) : choice_{new Choice{iterator}} {
    if constexpr (Iterator<S>)
        entry_bytes_ = sizeof(Unfinished<typename S::State>);
    else
        entry_bytes_ = iterator.entry_bytes();
}

}  // namespace fathom
