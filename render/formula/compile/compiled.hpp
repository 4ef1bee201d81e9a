#pragma once

#include "render/formula/compile/bound_program.hpp"
#include "render/formula/compile/routine.hpp"

namespace fathom::typed {

// One part of a complex value of a tape.
struct Part {
    Value value;
    bool imaginary = false;
};

// A formula as the routines that an iterator runs.
struct Compiled {
    Shape shape;
    bool perturbed = false;
    Routine start;
    Routine step;
    std::vector<double> uniforms;
    std::shared_ptr<const Compiled> tail;  // what a perturbed formula's samples are released to, if anything

    // The rest is for whoever computes the reference of a perturbed formula.
    std::shared_ptr<const Program> reference;  // the bound program, and all that is derived from it
    std::vector<int> order;                    // of its variables in a state
    std::vector<Part> start_columns;
    std::vector<Part> step_columns;
    std::vector<Part> jacobian;  // the rows of ∂(next smooth reals) / ∂(smooth reals, pixel)
    Routine remainder;  // of the step: what the Jacobian leaves out, and whatever else must not change

    [[nodiscard]] std::size_t operations() const {
        return start.code.size() + step.code.size() + (tail ? tail->step.code.size() : 0);
    }
};

[[nodiscard]] Compiled compile_direct(const BoundProgram& bound, bool tangents);

// The direct step with a watch, which takes each step to err by `rounding`·(1 + |z|). The program's only
// variable must be z.
[[nodiscard]] Compiled compile_tail(const BoundProgram& bound, bool tangents, double rounding);

// The program must have no obstacle.
[[nodiscard]] Compiled compile_perturbed(const BoundProgram& bound, bool tangents);

}  // namespace fathom::typed
