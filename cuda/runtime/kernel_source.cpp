#include "cuda/runtime/kernel_source.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include <fmt/core.h>

namespace fathom {
namespace {

std::string expression_of(const typed::Instruction& instruction) {
    using typed::RealOp;
#define FATHOM_NAME(name) #name,
    constexpr std::array names{FATHOM_UNARY_OPERATIONS(FATHOM_NAME) FATHOM_BINARY_OPERATIONS(FATHOM_NAME)
                                   FATHOM_TERNARY_OPERATIONS(FATHOM_NAME)};
#undef FATHOM_NAME
    const auto& [op, a, b, c, literal] = instruction;
    switch (op) {
    case RealOp::literal:
        if (std::isfinite(literal))
            return fmt::format("Do::number({:a})", literal);
        return fmt::format("Do::number(bit_cast<double>({}ULL))", std::bit_cast<std::uint64_t>(literal));
    case RealOp::uniform: return fmt::format("Do::widen(uniforms[{}])", a);
    case RealOp::column: return fmt::format("columns[{}]", a);
    case RealOp::input: return fmt::format("inputs[{}]", a);
    default: break;
    }
    std::string operands = fmt::format("v{}", a);
    for (int more = 1; more < operand_count(op); ++more)
        operands += fmt::format(", v{}", more == 1 ? b : c);
    return fmt::format("Do::{}({})", names.at(static_cast<int>(op) - static_cast<int>(RealOp::negate)),
                       operands);
}

std::string function_of(std::string_view name, const typed::Routine& routine) {
    std::string text = fmt::format(R"(
    template <class Number>
    HOST_DEVICE void {}(const Number* inputs, Number* outputs, const Number* columns) const {{
        using Do = Operations<Number>;
)",
                                   name);
    for (int place = 0; const typed::Instruction& instruction : routine.code)
        text += fmt::format("        const Number v{} = {};\n", place++, expression_of(instruction));
    for (int place = 0; const int output : routine.outputs)
        text += fmt::format("        outputs[{}] = v{};\n", place++, output);
    return text + "    }\n";
}

constexpr std::array real_names{"float", "FloatPair", "double"};

std::string code_source(std::string_view name, const TypedIterator& iterator) {
    const typed::Compiled& compiled = *iterator.compiled;
    const typed::Shape& shape = compiled.shape;
    return fmt::format(
        R"(
struct {name} : Settings<{real}> {{
    using Real = {real};
    static constexpr int capacity = {capacity};
    static constexpr int tracked_reals = {tracked};
    static constexpr bool has_detail = {detail};
    static constexpr Shape shape{{{width}, {smooth}, {columns}, {tangents}, {watch}}};
{start}{step}}};
)",
        fmt::arg("name", name), fmt::arg("tracked", std::max(shape.width - shape.watch, 2)),
        fmt::arg("watch", shape.watch),
        fmt::arg("real", real_names.at(static_cast<int>(iterator.arithmetic))),
        fmt::arg("capacity", std::max(shape.width, 2)), fmt::arg("detail", iterator.has_detail),
        fmt::arg("width", shape.width), fmt::arg("smooth", shape.smooth), fmt::arg("columns", shape.columns),
        fmt::arg("tangents", shape.tangents), fmt::arg("start", function_of("start", compiled.start)),
        fmt::arg("step", function_of("step", compiled.step)));
}

// Defines `Formula`, the iterator.
std::string formula_source(const TypedIterator& iterator) {
    const std::string code = code_source("Code", iterator);
    if (iterator.compiled->tail)
        return code + code_source("TailCode", iterator.tail()) +
               "\nusing Formula = ReleasingIterator<Code, TailCode>;\n";
    return code + fmt::format("\nusing Formula = {}Iterator<Code>;\n",
                              iterator.compiled->perturbed ? "Deep" : "Direct");
}

// Defines `Stages`, a tracer's Code.
std::string stages_source(const TraceIterator& iterator) {
    using Side = typed::TraceCode::Side;
    const auto& [outside, inside] = iterator.code->sides;
    std::string text =
        fmt::format(R"(
struct Stages : trace::Settings<{0}> {{
    using Real = {0};
    static constexpr int capacity = {1};
    static constexpr int most_values = {2};
)",
                    iterator.in_doubles() ? "double" : "float", std::max(iterator.code->variables(), 1),
                    std::max({outside.needs.values, inside.needs.values, 1}));
    for (const auto& [name, routine] :
         {std::pair{"start", &Side::start}, {"step", &Side::step}, {"keep", &Side::keep}}) {
        text += function_of(fmt::format("{}_outside", name), outside.*routine);
        text += function_of(fmt::format("{}_inside", name), inside.*routine);
        text += fmt::format(R"(
    HOST_DEVICE void {0}(int side, const Real* inputs, Real* outputs, const Real* columns) const {{
        if (side == 0)
            {0}_outside(inputs, outputs, columns);
        else
            {0}_inside(inputs, outputs, columns);
    }}
)",
                            name);
    }
    return text + "};\n";
}

// In the order of TraceIterator::Walker.
constexpr std::array walker_names{"TypedWalker<Formula>",
                                  "DirectWalker<float>",
                                  "DirectWalker<FloatPair>",
                                  "DirectWalker<double>",
                                  "DeepWalker<Power, FloatPair, float>",
                                  "DeepWalker<Power, double, double>",
                                  "DeepWalker<Rule, FloatPair, float>",
                                  "DeepWalker<Rule, double, double>"};
static_assert(walker_names.size() == std::variant_size_v<TraceIterator::Walker>);

std::string include_of(std::string_view header) {
    return fmt::format("#include \"render/iterate/{}.hpp\"\n", header);
}

std::string whole_source(std::string_view includes, const std::string& definitions,
                         std::string_view generated, const auto& iterator) {
    return fmt::format(R"(#include "cuda/kernels/iterate.cuh"
{}
namespace fathom::typed {{
{}
using Generated = {};
static_assert(sizeof(Generated) == {});
static_assert(sizeof(Unfinished<Generated::State>) <= {});

}}
)",
                       includes, definitions, generated, kernel_argument(iterator).size(),
                       iterator.entry_bytes());
}

template <class T>
std::vector<std::byte> bytes_of(const T& value) {
    const auto bytes = std::as_bytes(std::span{&value, 1});
    return {bytes.begin(), bytes.end()};
}

decltype(auto) with_settings(const TypedIterator& iterator, const auto& use) {
    switch (iterator.arithmetic) {
    case TypedIterator::Arithmetic::floats: return use(iterator.settings_in<float>());
    case TypedIterator::Arithmetic::float_pairs: return use(iterator.settings_in<FloatPair>());
    default: return use(iterator.settings_in<double>());
    }
}

// A Tracer's members.
template <class Walker, class Real>
struct TracerMembers {
    Walker walker;
    trace::Settings<Real> code;
};

}  // namespace

std::string kernel_source(const TypedIterator& iterator) {
    return whole_source(include_of(iterator.compiled->perturbed ? "typed/releasing" : "typed/direct"),
                        formula_source(iterator), "Formula", iterator);
}

std::string kernel_source(const TraceIterator& iterator) {
    const auto* formula = std::get_if<TypedIterator>(iterator.walker.get());
    return whole_source(
        include_of("trace/tracer") +
            include_of(formula != nullptr ? "trace/typed_walkers" : "trace/family_walkers"),
        (formula != nullptr ? formula_source(*formula) : "") + stages_source(iterator),
        fmt::format("trace::Tracer<trace::{}, Stages>", walker_names.at(iterator.walker->index())), iterator);
}

std::vector<std::byte> kernel_argument(const TypedIterator& iterator) {
    std::vector<std::byte> bytes =
        with_settings(iterator, [](const auto& settings) { return bytes_of(settings); });
    if (iterator.compiled->tail)
        std::ranges::copy(kernel_argument(iterator.tail()), std::back_inserter(bytes));
    return bytes;
}

std::vector<std::byte> kernel_argument(const TraceIterator& iterator) {
    const auto with_stages = [&]<class Walker>(const Walker& walker) {
        return iterator.in_doubles()
                   ? bytes_of(TracerMembers<Walker, double>{walker, iterator.settings_in<double>()})
                   : bytes_of(TracerMembers<Walker, float>{walker, iterator.settings_in<float>()});
    };
    return std::visit(
        [&]<class Walker>(const Walker& walker) {
            if constexpr (std::is_same_v<Walker, TypedIterator>)
                return with_settings(walker, with_stages);
            else
                return with_stages(walker);
        },
        *iterator.walker);
}

}  // namespace fathom
