#pragma once

#include <functional>

#include "render/formula/compile/routine_builder.hpp"
#include "render/iterate/typed/settings.hpp"

namespace fathom::typed {

// The outputs' derivatives, given that of the input at each place.
[[nodiscard]] std::vector<Symbol> tangents_of(std::span<const Symbol> outputs,
                                              const std::function<Symbol(int)>& of_input);

// Appends the outputs' derivatives along two directions, in the layout of Shape::tangents. It differentiates
// the instructions themselves, so a perturbed step's derivative is as free of cancellation as the step.
void append_tangents(std::vector<Symbol>& outputs, const Shape& shape);

}  // namespace fathom::typed
