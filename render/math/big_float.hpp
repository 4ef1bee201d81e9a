#pragma once

#include <mpfr.h>

#include "render/math/extended.hpp"

namespace fathom {

// Owns an MPFR number, initially zero, and converts to the pointer that MPFR's functions take.
class BigFloat {
public:
    explicit BigFloat(mpfr_prec_t bits) {
        mpfr_init2(value_, bits);
        mpfr_set_zero(value_, 1);
    }
    BigFloat(const BigFloat& other) : BigFloat{mpfr_get_prec(other.value_)} {
        mpfr_set(value_, other.value_, MPFR_RNDN);
    }
    BigFloat(BigFloat&& other) noexcept : BigFloat{MPFR_PREC_MIN} { mpfr_swap(value_, other.value_); }
    BigFloat& operator=(BigFloat other) noexcept {
        mpfr_swap(value_, other.value_);
        return *this;
    }
    ~BigFloat() { mpfr_clear(value_); }

    explicit BigFloat(WideReal x) : BigFloat{53} {
        mpfr_set_d(value_, x.mantissa, MPFR_RNDN);
        mpfr_mul_2si(value_, value_, x.exponent, MPFR_RNDN);
    }

    operator mpfr_ptr() { return value_; }
    operator mpfr_srcptr() const { return value_; }

    [[nodiscard]] WideReal to_wide() const {
        long exponent = 0;
        const double mantissa = mpfr_get_d_2exp(&exponent, value_, MPFR_RNDN);
        return WideReal{mantissa, static_cast<int>(exponent)};
    }

private:
    mpfr_t value_;
};

}  // namespace fathom
