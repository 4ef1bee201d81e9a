#pragma once

#include <array>

#include "render/reference/typed/step_reach.hpp"

namespace fathom::typed {

// What some steps of a formula with one smooth variable add to their linear map, in the squares of that
// variable's offset x + 𝐢y. With these terms a skip reaches about the square root as far.
class SecondOrder {
public:
    SecondOrder() = default;  // of no reach
    SecondOrder(const Compiled& compiled, std::span<const WideReal> columns, const StepReach& reach);

    // These steps and then the next. Each has the rows of [A B]; `gain` is the most that this A enlarges by.
    [[nodiscard]] SecondOrder then(std::span<const WideReal> own_map, WideReal gain, const SecondOrder& next,
                                   std::span<const WideReal> next_map) const;

    // How large the offset may be for the third order to stay below `error`, relative to the first.
    [[nodiscard]] WideReal reach(double error) const;

    // Of x², xy and y², for the real part and then the imaginary one.
    [[nodiscard]] const std::array<WideReal, second_order_terms>& terms() const { return terms_; }

private:
    std::array<WideReal, second_order_terms> terms_{};

    // For an offset of size u below `radius_`, the second and third orders are at most second_·u and
    // third_·u² of the first. These are sums of sizes, so terms that cancel do not flatter them.
    WideReal radius_;
    WideReal second_;
    WideReal third_;
};

}  // namespace fathom::typed
