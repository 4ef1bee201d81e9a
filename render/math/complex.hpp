#pragma once

#include "render/math/scalar.hpp"

namespace fathom {

#include "render/math/complex-inl.hpp"

template <class To, class From>
HOST_DEVICE Complex<To> complex_cast(const Complex<From>& z) {
    return {static_cast<To>(z.re), static_cast<To>(z.im)};
}

}  // namespace fathom
