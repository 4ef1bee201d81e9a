#include <algorithm>
#include <array>

#include "render/formula/compile/leaves.hpp"
#include "render/formula/compile/tangents.hpp"
#include "render/formula/interpreter.hpp"

namespace fathom::typed {
namespace {

bool has_branch_cuts(const Program& program) {
    return std::ranges::any_of(program.nodes, [&](const Node& node) {
        const bool cut = node.op == Op::log || node.op == Op::power || node.op == Op::sqrt;
        return cut && node.stage > Stage::picture && program[node.a].op != Op::norm;
    });
}

std::vector<Pair> lower_tape(RoutineBuilder& builder, const BoundProgram& bound, const Interpreter& values) {
    const Program& program = *bound.program;
    std::vector<int> uses(program.nodes.size());
    for (const Node& node : program.nodes) {
        for (const Value operand : {node.a, node.b, node.c})
            ++uses[operand.node];
    }
    const auto input = [&](auto place) {
        const auto first = static_cast<int>(place);
        return Pair{builder.leaf(RealOp::input, first), builder.leaf(RealOp::input, first + 1)};
    };
    const auto is_lone_product = [&](Value value) {
        return program[value].op == Op::multiply && program[value].stage == Stage::pass &&
               uses[value.node] == 1;
    };

    std::vector<Pair> pairs;
    for (const Node& node : program.nodes) {
        const Value value{static_cast<int>(pairs.size())};
        if (node.stage == Stage::constant) {
            pairs.push_back(constant_pair(builder, value, values[value].to_double()));
        } else if (node.stage == Stage::picture) {
            pairs.push_back(leaf_pair(builder, RealOp::uniform, value));
        } else if (node.op == Op::input) {
            pairs.push_back(
                input(node.index == static_cast<int>(Input::pixel) ? slot::pixel : slot::screen_pixel));
        } else if (node.op == Op::variable) {
            pairs.push_back(input(slot::variables +
                                  2 * (std::ranges::find(bound.order, node.index) - bound.order.begin())));
        } else if (node.op == Op::add && (is_lone_product(node.a) || is_lone_product(node.b))) {
            const auto [product, other] =
                is_lone_product(node.a) ? std::pair{node.a, node.b} : std::pair{node.b, node.a};
            pairs.push_back(times_plus(pairs[program[product].a.node], pairs[program[product].b.node],
                                       pairs[other.node]));
        } else if (is_modulus(program, node)) {
            pairs.push_back(real_pair(pairs[node.a.node].re(RealOp::sqrt)));
        } else {
            pairs.push_back(lower(node.op, pairs[node.a.node], pairs[node.b.node], pairs[node.c.node]));
        }
    }
    return pairs;
}

// Whether the test is |z|² < bound or the like, which fails by itself for what is not finite.
bool test_implies_finite(const BoundProgram& bound) {
    const Program& program = *bound.program;
    const Node& test = program[program.results.goes_on];
    const Node& first = test.op == Op::select && test.c == Value{} ? program[test.a] : test;
    return (first.op == Op::less || first.op == Op::less_equal) && first.a == bound.escape.measure &&
           program[first.a].op == Op::norm && program[first.a].a == program.results.z &&
           bound.bounds.escape < 1e36F;
}

// Appends the watch's variables to a step's outputs, and makes it part of the test.
void append_watch(std::vector<Symbol>& outputs, double rounding) {
    RoutineBuilder& builder = *outputs.front().builder;
    const Pair z{outputs[slot::z], outputs[slot::z + 1]};
    const auto carried = [&](int variable) {
        const std::vector<Symbol> parts = tangents_of(std::array{z.re, z.im}, [&](int place) {
            return place >= slot::variables && place < slot::variables + 2
                       ? builder.leaf(RealOp::input, place + variable)
                       : builder.literal(0);
        });
        return Pair{parts[0], parts[1]};
    };
    const auto size = [](const Pair& value) { return value.re(RealOp::abs) + value.im(RealOp::abs); };
    const Pair spread = carried(watch::spread);
    Pair error = carried(watch::error);
    error.re = fma(size(z) + builder.literal(1), builder.literal(rounding), error.re);
    const Symbol is_lost = size(spread) + builder.literal(watch::visible_error) < size(error);
    outputs[slot::goes_on] = is_lost.choose(builder.literal(0), outputs[slot::goes_on]);
    outputs.insert(outputs.end(), {spread.re, spread.im, error.re, error.im});
}

// With a `rounding`, the step has a watch and there is no start.
Compiled compile_unperturbed(const BoundProgram& bound, bool tangents, std::optional<double> rounding) {
    const Program& program = *bound.program;
    const Interpreter values{program, bound.arguments, 53};
    RoutineBuilder builder{has_branch_cuts(program)};
    const std::vector<Pair> pairs = lower_tape(builder, bound, values);
    const Symbol zero = builder.literal(0);

    Compiled compiled{bound.shape};
    compiled.shape.tangents = tangents;
    compiled.shape.watch = rounding ? watch::reals : 0;
    compiled.shape.width += compiled.shape.watch;
    const auto finish = [&](std::vector<Symbol> outputs, Value Variable::* which) {
        for (const int index : bound.order) {
            const Pair& value = pairs[(program.variables[index].*which).node];
            outputs.insert(outputs.end(), {value.re, value.im});
        }
        if (rounding)
            append_watch(outputs, *rounding);
        if (tangents)
            append_tangents(outputs, compiled.shape);
        return builder.finish(outputs);
    };

    const Symbol starts = pairs[program.results.ends_at_once.node].re.choose(zero, builder.literal(1));
    const Pair first_z = pairs[program.first_z().node];
    if (!rounding)
        compiled.start = finish({starts, zero, zero, first_z.re, first_z.im}, &Variable::initial);

    const Pair z = pairs[program.results.z.node];
    const Symbol test = pairs[program.results.goes_on.node].re;
    const Symbol size = bound.escape.measure == Value{} ? norm(z) : pairs[bound.escape.measure.node].re;
    compiled.step = finish({test_implies_finite(bound) ? test : test.choose(is_finite(z), zero), size,
                            pairs[bound.convergence.measure.node].re, z.re, z.im},
                           &Variable::next);
    fill_uniforms(compiled, [&](Value value) { return values[value].to_double(); });
    return compiled;
}

}  // namespace

Compiled compile_direct(const BoundProgram& bound, bool tangents) {
    return compile_unperturbed(bound, tangents, std::nullopt);
}

Compiled compile_tail(const BoundProgram& bound, bool tangents, double rounding) {
    return compile_unperturbed(bound, tangents, rounding);
}

}  // namespace fathom::typed
