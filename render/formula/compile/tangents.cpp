#include "render/formula/compile/tangents.hpp"

#include <algorithm>

namespace fathom::typed {
namespace {

Symbol tangent_of(Symbol value, const std::vector<Symbol>& tangents) {
    const Instruction instruction = (*value.builder)[value];
    const Symbol zero = value.number(0);
    const Symbol a{value.builder, instruction.a};
    const Symbol b{value.builder, instruction.b};
    const Symbol da = tangents[instruction.a];
    const Symbol db = tangents[instruction.b];
    const Symbol dc = tangents[instruction.c];
    if (da == zero && db == zero && dc == zero)
        return zero;
    switch (instruction.op) {
    case RealOp::negate: return -da;
    case RealOp::abs: return (a < zero).choose(-da, da);
    case RealOp::sqrt: return (zero < a).choose(da / (value + value), zero);
    case RealOp::exp: return value * da;
    case RealOp::expm1: return fma(value, da, da);
    case RealOp::log: return da / a;
    case RealOp::sin: return a(RealOp::cos) * da;
    case RealOp::cos: return -(a(RealOp::sin) * da);
    case RealOp::add: return da + db;
    case RealOp::subtract: return da - db;
    case RealOp::multiply: return fma(a, db, da * b);
    case RealOp::divide: return fma(-value, db, da) / b;
    case RealOp::atan2: return fma(-a, db, b * da) / fma(a, a, b * b);
    case RealOp::copysign:
        return value.number(1)(RealOp::copysign, a) * value.number(1)(RealOp::copysign, b) * da;
    case RealOp::fma: return fma(a, db, fma(da, b, dc));
    case RealOp::fnma: return fma(-a, db, fma(-b, da, dc));
    case RealOp::select: return a.choose(db, dc);
    default: return zero;
    }
}

}  // namespace

std::vector<Symbol> tangents_of(std::span<const Symbol> outputs, const std::function<Symbol(int)>& of_input) {
    RoutineBuilder& builder = *outputs.front().builder;
    const int last = std::ranges::max(outputs, {}, &Symbol::place).place;
    std::vector<Symbol> tangents(last + 1, builder.literal(0));
    for (int place = 0; place <= last; ++place) {
        const Instruction instruction = builder[{&builder, place}];
        if (operand_count(instruction.op) > 0)
            tangents[place] = tangent_of({&builder, place}, tangents);
        else if (instruction.op == RealOp::input)
            tangents[place] = of_input(instruction.a);
    }
    std::vector<Symbol> wanted;
    for (const Symbol output : outputs)
        wanted.push_back(tangents[output.place]);
    return wanted;
}

void append_tangents(std::vector<Symbol>& outputs, const Shape& shape) {
    RoutineBuilder& builder = *outputs.front().builder;
    const auto is_smooth = [&](int place) {
        return place >= slot::variables && place < slot::variables + shape.smooth;
    };
    for (int axis = 1; axis <= 2; ++axis) {
        const std::vector<Symbol> tangents =
            tangents_of(std::span{outputs}.first(shape.slots()), [&](int place) {
                return place < slot::screen_pixel || is_smooth(place)
                           ? builder.leaf(RealOp::input, axis * shape.slots() + place)
                           : builder.literal(0);
            });
        for (int place = 0; place < shape.slots(); ++place) {
            const bool wanted = is_smooth(place) || (place >= slot::gauges && place < slot::z);
            outputs.push_back(wanted ? tangents[place] : builder.literal(0));
        }
    }
}

}  // namespace fathom::typed
