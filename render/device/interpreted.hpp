#pragma once

#include "render/device/typed_iterator.hpp"
#include "render/formula/builder.hpp"
#include "render/iterate/typed/releasing.hpp"

namespace fathom::typed {

// The Shape of the commonest formulas, which carry z alone. With constants, the loops over a state vanish.
struct SimplestShape {
    static constexpr int width = 2;
    static constexpr int smooth = 2;
    static constexpr bool tangents = false;
    static constexpr int watch = 0;
    int columns = 0;

    explicit SimplestShape(const Shape& shape) : columns{shape.columns} {}

    static constexpr int slots() { return Shape{width, smooth}.slots(); }
    static constexpr int all_slots() { return slots(); }
    static constexpr int linear_terms() { return Shape{width, smooth}.linear_terms(); }
    static constexpr int skip_terms() { return Shape{width, smooth}.skip_terms(); }
};

// The Code of an iterator that has not been compiled.
template <class Number, int room, bool detailed>
struct Interpreted : Settings<Number> {
    using Real = Number;
    static constexpr int capacity = room;
    static constexpr int tracked_reals = room;
    static constexpr bool has_detail = detailed;

    std::conditional_t<room == SimplestShape::width, SimplestShape, Shape> shape;
    const Compiled* compiled;

    explicit Interpreted(const TypedIterator& iterator)
        : Settings<Real>{iterator.settings_in<Real>()}, shape{iterator.compiled->shape},
          compiled{iterator.compiled.get()} {}

    template <class Any>
    void start(const Any* inputs, Any* outputs, const Any* columns) const {
        interpret(compiled->start, this->uniforms, columns, inputs, outputs);
    }

    template <class Any>
    void step(const Any* inputs, Any* outputs, const Any* columns) const {
        interpret(compiled->step, this->uniforms, columns, inputs, outputs);
    }
};

// Calls `use` with the interpreting iterator that fits. There are few, as each is compiled ahead: doubles
// stand in for floats and float pairs wherever only speed is at stake.
decltype(auto) with_interpreter(const TypedIterator& typed, const auto& use) {
    const auto as = [&]<template <class> class Kind, class Real, int room, bool detailed>() {
        return use(Kind<Interpreted<Real, room, detailed>>{Interpreted<Real, room, detailed>{typed}});
    };
    constexpr int few = most_tracked_reals;
    const int width = typed.compiled->shape.width;
    const bool in_pairs = typed.arithmetic == TypedIterator::Arithmetic::float_pairs;
    if (typed.compiled->tail) {
        const auto releasing = [&]<class Real, int room, bool detailed>() {
            using Code = Interpreted<Real, room, detailed>;
            using TailCode = Interpreted<Real, few, detailed>;
            return use(ReleasingIterator<Code, TailCode>{{Code{typed}}, {TailCode{typed.tail()}}});
        };
        if (in_pairs)
            return releasing.template operator()<FloatPair, few, true>();
        return typed.has_detail ? releasing.template operator()<double, few, true>()
                                : releasing.template operator()<double, SimplestShape::width, false>();
    }
    if (typed.compiled->perturbed && in_pairs)
        return as.template operator()<DeepIterator, FloatPair, few, true>();
    if (width == SimplestShape::width && typed.compiled->shape.smooth == width && !typed.has_detail) {
        if (typed.compiled->perturbed)
            return as.template operator()<DeepIterator, double, SimplestShape::width, false>();
        if (typed.arithmetic == TypedIterator::Arithmetic::floats)
            return as.template operator()<DirectIterator, float, SimplestShape::width, false>();
        return as.template operator()<DirectIterator, double, SimplestShape::width, false>();
    }
    if (typed.compiled->perturbed)
        return as.template operator()<DeepIterator, double, few, true>();
    if (width > few)
        return as.template operator()<DirectIterator, double, 2 * ProgramBuilder::most_variables, false>();
    if (typed.has_detail)
        return as.template operator()<DirectIterator, double, few, true>();
    if (typed.arithmetic == TypedIterator::Arithmetic::floats)
        return as.template operator()<DirectIterator, float, few, false>();
    return as.template operator()<DirectIterator, double, few, false>();
}

}  // namespace fathom::typed
