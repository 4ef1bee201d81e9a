// Deep views of typed formulas, against MPC.

#include <gmock/gmock.h>

#include "render/base/errors.hpp"
#include "render/frame/typed_plan.hpp"
#include "tests/typed/typed_rig.hpp"

namespace fathom::test {
namespace {

// Orbits pass their critical point here, where the terms of a step cancel. Magnet's is not its start.
TEST_P(TypedEngine, DrawsMinibrotsBeyondTheReachOfPlainPerturbation) {
    struct Place {
        const char *formula, *start, *re, *im, *zoom;
        int limit;
    };
    for (const auto& [formula, start, re, im, zoom, limit] : std::initializer_list<Place>{
             {"nova", "", "-0.3846824869458415899035726534613675253680500464675351",
              "0.049682874167192604565552612836265719491628863753812311", "1.8e+45", 5560},
             {"magnet-1", "", "1.2724558006755711367801204911641243755047402931285",
              "0.026530393615043983364973992137386770163123880793743", "3.0e+42", 1880},
             {"z^3-3*z+c", "1", "2.8833644325376460787118021374247557046066842718",
              "0.23071197407250757928619014047180442268078014755", "7.5e+39", 8312},
             {"z^2+c/z^2", "c^0.25", "0.01316437923714055145925467204757992854102714333",
              "0.04665366565375586161747684863631644645864709417", "4.0e+38", 3080},
         }) {
        EXPECT_TRUE(agrees_with_mpc(typed_scene(formula, start, re, im, zoom, limit), 131, 2)) << formula;
    }
}

// Offsets here grow large enough for a release, and then each lap of the minibrot shrinks them by 2⁻⁴⁰.
TEST_P(TypedEngine, TakesASampleAgainThatWasReleasedTooSoon) {
    const Scene scene = descend(typed_scene("z^12*(1+z) + c", "", "0.3298137233513444320898358684",
                                            "0.700578759218644896599893239", "4e12", 1500),
                                12);
    EXPECT_GT(scene.view.zoom, Decimal{1e16});
    for (const Fp64 fp64 : {Fp64::fast, Fp64::slow})
        EXPECT_GT(render(scene, {fp64}).work().promoted, image.area() / 4);
    EXPECT_TRUE(agrees_with_mpc(scene, 37));
}

TEST_P(TypedEngine, DrawsFoldsChoicesCutsAndSeveralVariablesDeep) {
    for (const char* formula : {"newton", "spider", "barnsley-1", "c*exp(z)", "exp(z) + c",
                                "perpendicular-burning-ship", "tetration"})
        EXPECT_TRUE(agrees_with_mpc(descend(typed_scene(formula, "", "0.1", "0.1", "1", 60), 66), 101, 2))
            << formula;
}

// Each is flat at 0, where a value within its step has a pole or a branch point.
TEST_P(TypedEngine, DrawsFormulasThatTameASingularityDeep) {
    const char* const with_another_cut = "Turned { z = pixel : z = log(z)\n"
                                         "if (imag(z) > 10 - 4*pi)\n z = z + flip(2*pi)\n endif\n"
                                         "z = exp(1.99*(z + flip(4*pi))) + pixel, |z| < 100 }";
    for (const char* formula : {"exp(2.01*log(z)) + c", "z*z/(z^-3 + 2) + c", "z*z/(z^-1.5 + 2) + c",
                                "sqrt(z)^5 + c", "z^4*(1/z + 1) + c", with_another_cut}) {
        const char* const start = formula == with_another_cut ? "" : "c";
        const Scene scene = descend(typed_scene(formula, start, "0.1", "0.1", "1", 60), 66);
        EXPECT_GT(scene.view.zoom, Decimal{1e15}) << formula;
        EXPECT_TRUE(agrees_with_mpc(scene, 53, 2)) << formula;
    }
}

// Five of the places are from Jim Muth's Fractal of the Day.
TEST_P(TypedEngine, PerturbsValuesOfVeryDifferentSizes) {
    struct Place {
        const char *trouble, *formula, *re, *im, *zoom;
        int limit;
    };
    for (const auto& [trouble, formula, re, im, zoom, limit] : std::initializer_list<Place>{
             {"a double overflows beside 0", "F { z = 0 : z = 1e34*z*z/(z^-15 + 1e34) + pixel, |z| < 16 }",
              "-1.985473911539366", "0.00001054686779123", "8.5e10", 300},
             {"a divisor falls far below the reference's",
              "F { z = 0 : z = z^-15/(z^-17 + 1e-9) + pixel, |z| < 33 }", "0.6657136196201",
              "0.00194141904577634", "5e7", 300},
             {"samples are flung far and come back",
              "F { z = (5*1.26/-12.6/0.5)^(1/(-12.6 + 1.26)) : z = 5*z^-1.26 + z^-12.6/2 + 1/pixel, |z| < "
              "1.9405265505e21 }",
              "7.379862680741899", "0.3887433179478767", "1.4e8", 60},
             {"a sample beside the pole rebases onto a start that is far out",
              "F { z = sin(pixel^2) : n = z^3 - 1, z = z - n/(3*z^2), |n| > 1e-6 }",
              "3.50239063711508505728955196222449", "-1.869675089572441048217034451488", "7.4e19", 187},
             {"the test overflows a float pair, though the step does not",
              "F { z = pixel : w = z^5, z = (2*w*z + 5)/(2.75*w), 2 <= |w*z - 5| }",
              "-2.45792264361610217139338872298158", "1.44239140247643093143275418882234", "9.8e19", 272},
             {"a tiny variable grows while the other repeats",
              "F { z = 0, b = 0 : q = z*z - b*b + pixel, b = 20*z*b + 1e-35, z = q, |z| + |b| < 100 }",
              "-1.754864785812205", "0", "5.7e5", 1000},
         }) {
        EXPECT_TRUE(agrees_with_mpc(typed_scene(formula, "", re, im, zoom, limit), 23, 1, Method::perturbed))
            << trouble;
    }
}

// The fourth pass of the first has a cut across the view. In the second the reference escapes at once.
TEST_P(TypedEngine, GivesSamplesThatCrossAnEdgeAnOrbitOfTheirOwn) {
    EXPECT_TRUE(agrees_with_mpc(
        typed_scene("F { z = imag(pixel) : z = (z^1.5 + z^-1.5 + z^2)/2 + z + real(pixel), |z| <= 100 }", "",
                    "0.097721929126025132883405805762618", "-1.546706327917168887712215372018208", "5e20",
                    100),
        23, 2));
    EXPECT_TRUE(agrees_with_mpc(typed_scene("F { z = pixel + (0,1), n = 0 : n = n + 1\n"
                                            "if (n == 1 && real(z) > 0)\n z = 9\n"
                                            "else\n z = z*z + (0,1)\n endif\n |z| < 16 }",
                                            "", "1e-31", "0", "1e30", 400),
                                23));
}

TEST_P(TypedEngine, PerturbsInDoublesWhereFloatPairsCouldNotConverge) {
    const auto uses_doubles = [&](std::string_view bound) {
        const std::string text =
            "F { z = pixel : a = z^3 - 1, z = z - a/(3*z^2), |a| > " + std::string{bound} + " }";
        return plan_for(typed_scene(text, "", "0", "0", "1e20"), {Fp64::slow}).fast_doubles;
    };
    EXPECT_FALSE(uses_doubles("1e-8"));
    EXPECT_TRUE(uses_doubles("1e-30"));
}

TEST_P(TypedEngine, DrawsBeyondTheRangeOfDoubles) {
    // The orbit of 0 lands on a repelling cycle here, so there is detail at every depth.
    const Scene scene = typed_scene("z^2 + c + (z^2 - c + (0,1))*(c - (0,1))/8", "", "0", "1", "1e400", 1400);
    EXPECT_TRUE(agrees_with_mpc(scene, 67));
    EXPECT_GT(Render{backend()}.render(plan_for(scene), {.extent = image}, 1400, 1, {}).work.skipped_share(),
              0.9);
}

TEST_P(TypedEngine, DrawsAJuliaSetAboutAPoleAndAboutACriticalPoint) {
    EXPECT_TRUE(agrees_with_mpc(typed_scene("newton", "", "0", "0", "1e30", 500), 131));
    Scene dendrite = typed_scene("z*z + c", "", "0", "0", "1e30", 500);
    dendrite.formula.julia = {{}, Decimal{1.0}};
    EXPECT_TRUE(agrees_with_mpc(dendrite, 67));
}

// As in a video, whose frames share the last one's reference while they can.
TEST_P(TypedEngine, AWiderViewOfAPoleGetsAReferenceOfItsOwn) {
    const Plan last = plan_for(typed_scene("newton", "", "0", "0", "1e16", 300));
    const Scene wider = typed_scene("newton", "", "0", "0", "1e6", 300);
    Render frame{backend()};
    frame.render(with_serving_reference(last.through({wider.view, image})), {.extent = image}, 300, 1, {});
    EXPECT_EQ(frame.counts(), render(wider).counts());
}

TEST_P(TypedEngine, AReferenceCanBeSentToAnotherProcess) {
    const Scene scene = typed_scene("z*z + c", "", "0", "1", "1e30", 200);
    Plan plan = plan_for(scene);
    plan.reference = reference_from_bytes(to_bytes(*plan.reference), plan.formula);
    Render received{backend()};
    received.render(plan, {.extent = image}, 200, 1, {});
    EXPECT_EQ(received.samples(), render(scene).samples());
}

// Two terms of second order cancel at 1, and at this depth nothing else would be left of a step.
TEST_P(TypedEngine, RefusesACriticalPointThatItsStepCannotResolve) {
    const auto at_critical_point = [](const char* formula) {
        Scene scene = typed_scene(formula, "", "1", "0", "1e30", 400);
        scene.formula.julia = {Decimal{-2.0}, {}};
        return scene;
    };
    EXPECT_THAT([&] { (void)plan_for(at_critical_point("z^3 - 3*z^2 + 3*z + c + 4")); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("critical point 1+0i")));
    EXPECT_NO_THROW((void)plan_for(at_critical_point("(z - 1)^3 + c + 5")));
}

}  // namespace
}  // namespace fathom::test
