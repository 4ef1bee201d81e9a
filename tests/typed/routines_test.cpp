// Single passes of random formulas, on every path, against MPC.

#include <gtest/gtest.h>

#include "render/device/cpu/typed/lane_machine.hpp"
#include "render/formula/language/typed_formula.hpp"
#include "render/reference/typed/probe.hpp"
#include "render/reference/typed/second_order.hpp"
#include "tests/typed/random_formula.hpp"

namespace fathom::typed {
namespace {

constexpr int formulas_per_test = 120;

// A random formula, at a random point and state.
struct Trial {
    explicit Trial(test::RandomFormulas& random)
        : text{random.next()}, bound{bind(*TypedFormula{text}.program(), {})} {
        const auto point = [&] {
            return DecimalComplex{Decimal{double{static_cast<float>(random.between(-1.2, 1.2))}},
                                  Decimal{double{static_cast<float>(random.between(-1.2, 1.2))}}};
        };
        pixel = point();
        while (state.size() < bound->order.size())
            state.push_back(point());
    }

    // The next state, from one whose every real is moved by `offset` times its place's own factor.
    [[nodiscard]] BigState next_state(mpfr_prec_t bits, WideReal offset = {}, bool moves_pixel = true) const {
        const auto moved = [&](const DecimalComplex& z, int place) {
            return DecimalComplex{z.re + Decimal{offset * factor(place), 30},
                                  z.im + Decimal{offset * factor(place + 1), 30}};
        };
        Interpreter interpreter{*bound->program, {}, bits};
        interpreter.start(moves_pixel ? moved(pixel, slot::pixel) : pixel);
        for (int place = 0; place < std::ssize(state); ++place)
            interpreter.variable(bound->order[place]) =
                MpcNumber{moved(state[place], slot::variables + 2 * place), bits};
        interpreter.run_pass();
        interpreter.carry_variables();
        BigState next;
        for (const int index : bound->order)
            next.push_back(interpreter.variable(index));
        return next;
    }

    [[nodiscard]] WideReal factor(int place) const {
        return WideReal{place < slot::variables + bound->shape.smooth ? std::sin(place + 1.0) : 0};
    }

    [[nodiscard]] std::vector<double> inputs(const Shape& shape) const {
        std::vector<double> values{pixel.re.to_double(), pixel.im.to_double(), 0, 0, 0};
        for (const DecimalComplex& variable : state)
            values.insert(values.end(), {variable.re.to_double(), variable.im.to_double()});
        values.resize(shape.all_slots());
        return values;
    }

    // Whether its values and slopes are of a size at which one bound on the error suits all.
    [[nodiscard]] bool is_moderate() const {
        const BigState next = next_state(128);
        const WideReal slope = scale(total_size(difference(next_state(128, WideReal{1.0, -40}), next)), 40);
        return !next.empty() && next[0].is_finite() && std::abs(next[0].to_double()) < 100 &&
               slope < WideReal{100.0};
    }

    std::string text;
    std::shared_ptr<const BoundProgram> bound;
    DecimalComplex pixel;
    std::vector<DecimalComplex> state;
};

void for_random_trials(unsigned seed, const std::function<void(const Trial&)>& check) {
    test::RandomFormulas random{seed};
    int checked = 0;
    for (int number = 0; number < formulas_per_test; ++number) {
        const Trial trial{random};
        if (!trial.is_moderate())
            continue;
        SCOPED_TRACE(trial.text);
        check(trial);
        ++checked;
    }
    EXPECT_GT(checked, formulas_per_test * 3 / 4);
}

template <class To, class From>
std::vector<To> converted(const std::vector<From>& values) {
    std::vector<To> result;
    for (const From& value : values) {
        if constexpr (std::is_same_v<From, double>)
            result.push_back(static_cast<To>(value));
        else if constexpr (requires { To{}.mantissa; })
            result.emplace_back(static_cast<decltype(To{}.mantissa)>(value.mantissa), value.exponent);
        else
            result.push_back(static_cast<To>(value.narrow()));
    }
    return result;
}

template <class Number>
WideReal widened(Number x) {
    if constexpr (requires { x.mantissa; })
        return WideReal{static_cast<double>(x.mantissa), x.exponent};
    else
        return WideReal{static_cast<double>(x)};
}

// The reals from `first` on, of one run of the step.
template <class Number, class Real, class From>
std::vector<WideReal> run_step(const Compiled& compiled, const std::vector<From>& inputs,
                               const std::vector<From>& columns, int first = slot::variables) {
    std::vector<Number> outputs(inputs.size());
    interpret(compiled.step, converted<Real>(compiled.uniforms).data(), converted<Number>(columns).data(),
              converted<Number>(inputs).data(), outputs.data());
    std::vector<WideReal> result;
    for (int place = 0; place < compiled.shape.width; ++place)
        result.push_back(widened(outputs[first + place]));
    return result;
}

template <class Real>
std::vector<WideReal> run_in_lane(const Compiled& compiled, const std::vector<double>& inputs, int bank) {
    constexpr int lane = 21;
    LaneMachine<Real> machine{compiled.step, compiled.shape, converted<Real>(compiled.uniforms).data()};
    for (int place = 0; place < compiled.shape.slots(); ++place)
        machine.input(bank, place)[lane] = static_cast<Real>(inputs[place]);
    machine.run(bank, LaneSet{1} << lane);
    std::vector<WideReal> result;
    for (int place = 0; place < compiled.shape.width; ++place)
        result.push_back(widened(machine.output(bank, slot::variables + place)[lane]));
    return result;
}

// log₂ of the error, in units of `unit` plus the expected values' size.
double error_of(std::vector<WideReal> values, const std::vector<WideReal>& expected, WideReal unit) {
    for (std::size_t place = 0; place < values.size(); ++place)
        values[place] = values[place] - expected[place];
    return log2(total_size(values) / (unit + total_size(expected)));
}

TEST(TypedRoutines, DirectStepsAgreeWithMpc) {
    for_random_trials(1, [](const Trial& trial) {
        const Compiled compiled = compile_direct(*trial.bound, false);
        const std::vector<double> inputs = trial.inputs(compiled.shape);
        const auto expected = difference(trial.next_state(128), BigState(trial.state.size(), MpcNumber{53}));
        const WideReal one{1.0};
        EXPECT_LT(error_of(run_step<double, double>(compiled, inputs, {}), expected, one), -43);
        EXPECT_LT(error_of(run_step<FloatPair, FloatPair>(compiled, inputs, {}), expected, one), -35);
        EXPECT_LT(error_of(run_step<float, float>(compiled, inputs, {}), expected, one), -14);
        EXPECT_LT(error_of(run_in_lane<double>(compiled, inputs, 0), expected, one), -43);
        EXPECT_LT(error_of(run_in_lane<float>(compiled, inputs, 1), expected, one), -14);
    });
}

struct PerturbedTrial {
    PerturbedTrial(const Trial& trial, mpfr_prec_t bits, bool tangents)
        : compiled{compile_perturbed(*trial.bound, tangents)} {
        Probe probe{compiled, {}, trial.pixel, bits};
        BigState state;
        for (const DecimalComplex& variable : trial.state)
            state.emplace_back(variable, bits);
        probe.run(state);
        columns = probe.read(compiled.step_columns);
        jacobian = probe.read(compiled.jacobian);
    }

    [[nodiscard]] std::vector<WideReal> inputs(const Trial& trial, WideReal offset) const {
        std::vector<WideReal> values(compiled.shape.all_slots());
        for (int place = 0; place < compiled.shape.slots(); ++place)
            values[place] = offset * trial.factor(place);
        return values;
    }

    Compiled compiled;
    std::vector<WideReal> columns;
    std::vector<WideReal> jacobian;
};

TEST(TypedRoutines, PerturbedStepsAgreeWithMpcAtAnyOffset) {
    for_random_trials(2, [](const Trial& trial) {
        constexpr mpfr_prec_t bits = 1500;
        const PerturbedTrial perturbed{trial, bits, false};
        const BigState reference = trial.next_state(bits);
        for (const int size : {-2, -6, -9, -30, -1300}) {
            SCOPED_TRACE(size);
            const WideReal offset{1.0, size};
            const auto expected = difference(trial.next_state(bits, offset), reference);
            const auto error = [&]<class Number, class Real>() {
                return error_of(run_step<Number, Real>(perturbed.compiled, perturbed.inputs(trial, offset),
                                                       perturbed.columns),
                                expected, offset);
            };
            EXPECT_LT((error.operator()<WideReal, double>()), -34);
            EXPECT_LT((error.operator()<Extended<FloatPair>, FloatPair>()), -28);
            if (size > -50) {
                EXPECT_LT((error.operator()<double, double>()), -34);
                EXPECT_LT((error.operator()<FloatPair, FloatPair>()), -28);
            }
        }
    });
}

TEST(TypedRoutines, TangentsAreTheDerivatives) {
    for_random_trials(3, [](const Trial& trial) {
        const WideReal step{1.0, -60};
        std::vector<WideReal> expected = difference(trial.next_state(200, step), trial.next_state(200));
        for (WideReal& part : expected)
            part = part / step;

        const Compiled direct = compile_direct(*trial.bound, true);
        const PerturbedTrial perturbed{trial, 200, true};
        const int second = 2 * direct.shape.slots();
        std::vector<double> values = trial.inputs(direct.shape);
        std::vector<WideReal> offsets = perturbed.inputs(trial, step);
        for (int place = 0; place < direct.shape.slots(); ++place)
            values[second + place] = (offsets[second + place] = trial.factor(place)).narrow();
        const int first = second + slot::variables;
        EXPECT_LT(error_of(run_step<double, double>(direct, values, {}, first), expected, WideReal{1.0}),
                  -38);
        EXPECT_LT(error_of(run_step<WideReal, double>(perturbed.compiled, offsets, perturbed.columns, first),
                           expected, WideReal{1.0}),
                  -38);
    });
}

TEST(TypedRoutines, AStepIsLinearWithinItsReach) {
    int reaching = 0;
    for_random_trials(4, [&](const Trial& trial) {
        constexpr int error_bits = -20;
        const PerturbedTrial perturbed{trial, 200, false};
        const WideReal reach = step_reach(perturbed.compiled, perturbed.columns, perturbed.jacobian, 0.25)
                                   .linear(std::exp2(error_bits));
        if (reach.exponent < -60)
            return;
        ++reaching;
        const int smooth = trial.bound->shape.smooth;
        std::vector<WideReal> linear(trial.bound->shape.width);
        for (int place = 0; place < std::ssize(perturbed.jacobian); ++place) {
            const int column = place % (smooth + 2);
            WideReal& sum = linear[place / (smooth + 2)];
            sum = sum + perturbed.jacobian[place] * reach *
                            trial.factor(column < smooth ? slot::variables + column : column - smooth);
        }
        const auto expected = difference(trial.next_state(200, reach), trial.next_state(200));
        EXPECT_LT(error_of(linear, expected, reach * total_size(perturbed.jacobian)), error_bits);
    });
    EXPECT_GT(reaching, formulas_per_test / 2);
}

TEST(TypedRoutines, AStepIsQuadraticWithinAWiderReach) {
    int wider = 0;
    for_random_trials(4, [&](const Trial& trial) {
        constexpr int error_bits = -20;
        const PerturbedTrial perturbed{trial, 200, false};
        const StepReach step = step_reach(perturbed.compiled, perturbed.columns, perturbed.jacobian, 0.25);
        const SecondOrder second{perturbed.compiled, perturbed.columns, step};
        const WideReal reach = second.reach(std::exp2(error_bits));
        if (reach.exponent < -60)
            return;
        wider += scale(step.linear(std::exp2(error_bits)), 4) < reach ? 1 : 0;
        const WideReal x = reach * trial.factor(slot::variables);
        const WideReal y = reach * trial.factor(slot::variables + 1);
        const auto expected = difference(trial.next_state(200, reach, false), trial.next_state(200));
        for (std::size_t part = 0; part < 2; ++part) {
            const std::span a = std::span{perturbed.jacobian}.subspan(4 * part, 2);
            const std::span q = std::span{second.terms()}.subspan(3 * part, 3);
            const WideReal sum = a[0] * x + a[1] * y + q[0] * x * x + q[1] * x * y + q[2] * y * y;
            EXPECT_LT(abs(sum - expected[part]), scale(reach * total_size(perturbed.jacobian), error_bits));
        }
    });
    EXPECT_GT(wider, formulas_per_test / 8);
}

}  // namespace
}  // namespace fathom::typed
