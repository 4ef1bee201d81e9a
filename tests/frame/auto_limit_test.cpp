// Under an automatic limit, black means inside.

#include <algorithm>

#include "render/base/limits.hpp"
#include "tests/frame/rig.hpp"

namespace fathom::test {
namespace {

Scene julia_scene(std::string_view re, std::string_view im, std::string family = "mandelbrot") {
    Scene scene = scene_at("0", "0", "1.6", std::nullopt);
    scene.formula = {.family = std::move(family), .julia = {{Decimal::parse(re), Decimal::parse(im)}}};
    return scene;
}

class AutomaticLimit : public Engine {
protected:
    Survey survey_of(const Scene& scene, Extent image, const LaunchConfig& launch = {}) {
        Render picture{backend(), launch};
        return survey(picture, plan_for(scene, image, {.method = Method::double_precision}), std::nullopt,
                      {});
    }
};

double black_share(const Survey& found) {
    return 1 -
           static_cast<double>(found.statistics.escaped) / static_cast<double>(found.statistics.finished());
}

}  // namespace

TEST_P(AutomaticLimit, RisesUntilLittleIsFalselyBlack) {
    constexpr Extent image{96, 54};
    for (const char* name : {"home", "forum", "seahorse", "e14", "e113"}) {
        Scene scene = bench_scene(name);
        scene.iterations.reset();
        const Plan plan = plan_for(scene, image);
        Render picture{backend()};
        const std::int64_t limit = survey(picture, plan, std::nullopt, {}).limit;
        const auto black = [&](std::int64_t at) { return std::ranges::count(render(plan, at).counts, -1); };
        EXPECT_LE(black(limit) - black(64 * limit), image.area() / 1000) << name << " stopped at " << limit;
    }
}

TEST_P(AutomaticLimit, CrossesTheGapInAJuliaSetThatHasNoInside) {
    // Orbits linger for π/Im c beside the neck and π/√(c − ¼) beside the cusp, while few others escape.
    for (const Scene& scene :
         {julia_scene("-0.75", "0.001"), julia_scene("-0.75", "0.002"), julia_scene("0.250001", "0"),
          julia_scene("0.2500000001", "0"), julia_scene("0.250001", "0", "celtic"),
          julia_scene("0.250001", "0", "tricorn")}) {
        const Survey found = survey_of(scene, {48, 26});
        EXPECT_LT(black_share(found), 0.002) << scene.formula.family << " stopped at " << found.limit;
        EXPECT_FALSE(found.at_work_bound);
    }
}

TEST_P(AutomaticLimit, DoesNotTakeAGateForChaos) {
    // The body is 7% of the picture, and escapes as one after 20,000 passes.
    Scene scene = julia_scene("0.0328831542265618675", "-0.6678352081053372509");
    const auto constant = scene.formula.julia;
    scene.formula.choose("simonbrot");
    scene.formula.julia = constant;
    scene.view.zoom = Decimal{1.0};
    const Survey found = survey_of(scene, {48, 27});
    EXPECT_LT(black_share(found), 0.002) << "stopped at " << found.limit;
    EXPECT_GT(found.limit, 20'000);
}

TEST_P(AutomaticLimit, HasNoCeilingForFoldedFormulas) {
    Scene scene = scene_at("-0.75", "0.00002", "1e10", std::nullopt);
    scene.formula.family = "celtic";
    Render picture{backend()};
    picture.begin({.plan = plan_for(scene, {16, 9})});
    // The counts come in waves, 157,080 apart, and a million iterations leave 58% black.
    while (picture.activity() != Activity::idle && picture.limit() <= 1 << 20)
        picture.advance(Milliseconds{8});
    EXPECT_GT(picture.limit(), 1 << 20);
    EXPECT_GT(picture.statistics().escaped, 0.4 * 16 * 9);
}

TEST_P(AutomaticLimit, StaysLowAndSaysSoWhereTheInsideCannotBeProved) {
    // Orbits in a Siegel disc never converge, and those of the parabolic cauliflower only as 1/n.
    const Scene siegel =
        julia_scene("-0.390540870218400050669762600713798", "0.586787907346968751196714643055715");
    for (Scene scene : {siegel, julia_scene("0.25", "0")}) {
        scene.view.zoom = Decimal{0.375};
        const Survey found = survey_of(scene, {96, 54});
        EXPECT_EQ(found.limit, 1024);
        EXPECT_GT(found.statistics.undecided_share(), 0.005);
        EXPECT_TRUE(found.at_work_bound);
    }
}

TEST_P(AutomaticLimit, GivesUpOnADeepOrbitThatGoesNowhereButNotOnOneInAGate) {
    constexpr Extent image{16, 10};
    const auto plan_at = [&](Scene scene, std::string_view re, std::string_view im) {
        scene.view = scene_at(re, im, "1e16", std::nullopt).view;
        return plan_for(scene, image);
    };
    Render picture{backend()};
    for (const Plan& plan : {plan_at(julia_scene("-0.3905408702184", "-0.5867879073470"), "-0.3", "-0.3"),
                             plan_at(julia_scene("0.25", "0"), "0.1", "0.2")}) {
        EXPECT_EQ(plan.summary().orbit_length, 1 << 20);
        EXPECT_TRUE(plan.reference->serves(plan.reference_request(std::nullopt, 1)));
        const Survey found = survey(picture, plan, std::nullopt, {});
        EXPECT_LT(found.limit, 1 << 20);
        EXPECT_TRUE(found.at_work_bound);
    }
    // This gate takes 3.1 million steps.
    const Plan gate = plan_at(julia_scene("0.250000000001", "0"), "0.1", "0.2");
    EXPECT_EQ(black_share(survey(picture, gate, std::nullopt, {})), 0);
}

TEST_P(AutomaticLimit, DoesNotDependOnHowTheWorkIsCutUp) {
    const Scene scene = julia_scene("0.25000001", "0");
    EXPECT_EQ(survey_of(scene, {48, 26}).limit,
              survey_of(scene, {48, 26}, {.block_size = 33, .cpu_threads = 1, .cpu_tile = 7}).limit);
}

// Where samples keep escaping, only the work bounds the limit.
TEST(AutoLimit, BoundsStepsAndNotIterations) {
    const auto last_limit = [](double iterations_per_step) {
        const AutoLimit rule{Plan{}, {}};
        AutoLimit::Evidence picture{.limit = rule.first(),
                                    .work = {.iterations = iterations_per_step, .steps = 1}};
        for (;;) {
            picture.statistics = {.escaped = 16, .undecided = 16, .highest = picture.limit};
            picture.statistics.histogram.at(Statistics::bin_of(static_cast<float>(picture.limit))) = 16;
            const AutoLimit::Verdict verdict = rule.judge(picture);
            if (verdict.finding != AutoLimit::Finding::too_low) {
                EXPECT_EQ(verdict.finding, AutoLimit::Finding::work_bound);
                return picture.limit;
            }
            picture.limit = verdict.limit;
        }
    };
    EXPECT_EQ(last_limit(1), std::int64_t{1} << 30);
    EXPECT_EQ(last_limit(0x1p16), std::int64_t{1} << 46);
    EXPECT_EQ(last_limit(1e12), limits::max_iterations);
}

INSTANTIATE_TEST_SUITE_P(On, AutomaticLimit, testing::Values(BackendKind::cpu, BackendKind::cuda),
                         [](const auto& test) { return test.param == BackendKind::cpu ? "cpu" : "gpu"; });

}  // namespace fathom::test
