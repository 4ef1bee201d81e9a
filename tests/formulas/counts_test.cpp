// Every formula's counts, against plain iteration in big numbers.

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "render/base/errors.hpp"
#include "render/fractal/general/families.hpp"
#include "render/fractal/general/unskew.hpp"
#include "tests/formulas/trial.hpp"

namespace fathom {
namespace {

View view_at(std::string_view re, std::string_view im, std::string_view zoom) {
    return {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)};
}

// Judges both kinds of arithmetic, on every back end that this machine has. Returns the last picture.
trial::Result expect_right(const oracle::Subject& subject, int pixels = 24) {
    const auto known = oracle::known_counts(subject, pixels);
    std::set<std::int64_t> different;
    for (const oracle::KnownCount& truth : known)
        different.insert(truth.count);
    EXPECT_GE(different.size(), 3) << "the view is too plain to prove anything";

    trial::Result picture;
    for (const bool on_gpu : {false, true}) {
        if (on_gpu && !trial::has_gpu())
            break;
        for (const Fp64 fp64 : {Fp64::slow, Fp64::fast}) {
            picture = trial::render(subject, {.fp64 = fp64, .on_gpu = on_gpu});
            const oracle::Verdict verdict = oracle::judge(subject, picture.counts, known);
            EXPECT_TRUE(verdict.agrees()) << verdict << ", in " << picture.plan.arithmetic << " at zoom "
                                          << subject.view.zoom.to_string() << (on_gpu ? " on the GPU" : "");
        }
    }
    return picture;
}

trial::Result expect_right(const Formula& formula, const View& view) {
    return expect_right(trial::subject_of(formula, view));
}

// Every family at powers 2 and 3, and at one of the five higher powers in turn; the Mandelbrot set at all.
std::vector<Formula> formulas() {
    std::vector<Formula> all;
    int turn = 0;
    for (const Family& family : families) {
        for (int power = 2; power <= 8; ++power) {
            if (power <= 3 || power == 4 + turn % 5 || family.name == "mandelbrot")
                all.push_back({std::string{family.name}, power});
        }
        ++turn;
    }
    return all;
}

class EveryFormula : public testing::TestWithParam<Formula> {
protected:
    // The depths call for floats, then doubles or float pairs, then perturbation.
    static void expect_right_all_the_way_down(const Formula& formula) {
        View view = home_view(formula);
        for (const double depth : {0.5, 6.0, 31.0}) {
            view = trial::descend(formula, view, depth, 1);
            const trial::Result picture = expect_right(formula, view);
            if (depth > 30) {
 EXPECT_GT(picture.work.skipped_share(), 0.15);
}
        }
    }
};

TEST_P(EveryFormula, IsRightPast1e30) {
    expect_right_all_the_way_down(GetParam());
}

TEST_P(EveryFormula, HasAJuliaSetThatIsRightPast1e30) {
    expect_right_all_the_way_down(trial::julia_of(GetParam(), 1));
}

TEST_P(EveryFormula, CountsAlikeWithAndWithoutSimd) {
    const oracle::Subject subject{GetParam(), home_view(GetParam()), {32, 18}, 200};
    for (const Method method : {Method::single, Method::double_precision}) {
        EXPECT_EQ(trial::render(subject, {.method = method}).counts,
                  trial::render(subject, {.method = method, .simd = false}).counts);
    }
}

INSTANTIATE_TEST_SUITE_P(Formulas, EveryFormula, testing::ValuesIn(formulas()), [](const auto& test) {
    std::string name = test.param.family + "_" + std::to_string(test.param.power);
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Formulas, CountAlikeOnTheGpu) {
    if (!trial::has_gpu())
        GTEST_SKIP() << "there is no GPU, so this suite has checked only the CPU";
    for (const Formula& formula : formulas()) {
        const oracle::Subject subject = trial::subject_of(formula, trial::descend(formula, 20, 2));
        for (const Fp64 fp64 : {Fp64::slow, Fp64::fast}) {
            const trial::Options options{.fp64 = fp64, .channels = {.distance = true}};
            trial::Options on_gpu = options;
            on_gpu.on_gpu = true;
            EXPECT_EQ(trial::render(subject, options).counts, trial::render(subject, on_gpu).counts);
        }
    }
}

TEST(Formulas, AreRightBeyondTheRangeOfDoubles) {
    // i is a Misiurewicz point of z² + c and z⁶ + c, and its Julia sets pass through it.
    const View view = view_at("0", "1", "1e400");
    expect_right({.power = 6}, view);
    expect_right({.julia = view.centre}, view);
    expect_right({.family = "burning-ship"}, view_at("0", "-1", "1e400"));
}

TEST(Formulas, SkipAlongTheNeedle) {
    // The orbit of a real c runs along a fold, so no linear map is valid on both sides of it.
    for (const char* family : {"burning-ship", "buffalo"}) {
        const trial::Result picture = expect_right({.family = family}, view_at("-1.9", "-3e-101", "1e100"));
        EXPECT_GT(picture.work.skipped_share(), 0.5) << family;
    }
}

TEST(Formulas, AreRightAtMinibrots) {
    for (const Family& family : families) {
        const Formula formula{std::string{family.name}, family.name == "mandelbrot" ? 3 : 2};
        std::optional<DecimalComplex> nucleus;
        for (unsigned seed = 1; !nucleus && seed < 20; ++seed)
            nucleus = trial::nucleus_near(formula, trial::descend(formula, 12, seed), 200);
        ASSERT_TRUE(nucleus) << family.name;
        expect_right(formula, {*nucleus, Decimal{1e17}});
    }
}

TEST(Formulas, ShowWhatLiesRoundZeroInAJuliaSet) {
    // At a zoom that doubles could manage, this shows the square root of what c has at 1e20.
    Formula formula;
    formula.julia = trial::descend(formula, 20, 1).centre;
    EXPECT_EQ(expect_right(formula, view_at("0", "0", "1e9")).plan.method, "perturbed");
}

TEST(Formulas, CountToAnyEscapeRadius) {
    Formula formula{"celtic", 5};
    const View deep = trial::descend(formula, 20, 1);
    for (const double radius : {2.0, 1e4, 1e10}) {
        formula.escape_radius = radius;
        expect_right({formula, home_view(formula), {16, 9}, 100}, 100);
        expect_right(formula, deep);
    }
}

TEST(Formulas, CountZeroForAJuliaSampleThatStartsOutside) {
    const Formula formula{.family = "tricorn", .julia = DecimalComplex{Decimal{0.3}, Decimal{0.1}}};
    EXPECT_EQ(trial::render({formula, view_at("300", "0", "10"), {2, 2}, 10}).counts,
              std::vector<std::int64_t>(4, 0));
}

TEST(Formulas, AreRefusedByNameIfUnknown) {
    EXPECT_THROW((void)rule_of({.power = 9}), InputError);
    try {
        (void)rule_of({.family = "phoenix"});
        FAIL() << "it was accepted";
    } catch (const InputError& error) {
        EXPECT_NE(std::string_view{error.what()}.find("phoenix"), std::string_view::npos);
    }
}

TEST(Orientation, TheShipSailsUprightOnlyWhenMirrored) {
    // The main body lies below the real axis.
    const auto inside = [](bool mirrored, int row) {
        View view = view_at("-0.5", "0", "2");
        view.mirrored = mirrored;
        return trial::render({{.family = "burning-ship"}, view, {1, 2}, 100}).counts[row] < 0;
    };
    EXPECT_TRUE(inside(false, 1));
    EXPECT_FALSE(inside(false, 0));
    EXPECT_TRUE(inside(true, 0));
    EXPECT_FALSE(inside(true, 1));
}

TEST(Orientation, MirrorsThenTurnsThenSkewsAtAnyDepth) {
    const Formula ship{.family = "burning-ship"};
    for (const double depth : {1.0, 7.0, 31.0}) {
        View view = trial::descend(ship, depth, 3);
        view.mirrored = true;
        view.rotate = 50;
        view.skew = {2, 0.7, -0.2, 0.43};
        expect_right(ship, view);
    }
}

// How far the directions of the distance estimates are from being all along one line: 0 to 1.
double evenness(const Formula& formula, const View& view) {
    const oracle::Subject subject{formula, view, {32, 32}, 2000};
    Complex<double> sum;
    double count = 0;
    for (const Detail& detail : trial::render(subject, {.channels = {.distance = true}}).details) {
        const auto distance = complex_cast<double>(detail.distance);
        if (norm(distance) > 0) {
            sum = sum + squared(distance) * (1 / norm(distance));
            ++count;
        }
    }
    return 1 - std::sqrt(norm(sum)) / count;
}

TEST(Unskew, MakesAStretchedViewEven) {
    const Formula ship{.family = "burning-ship"};
    View view = view_at("-1.72552476311526188946699944884433683", "-0.00140526782196064038012669259497754", "5e25");
    const double before = evenness(ship, view);
    view.skew = unskewing_matrix(ship, view, 8000, {});
    EXPECT_NEAR(determinant(view.skew), 1, 1e-6);
    EXPECT_LT(before, 0.3);
    EXPECT_GT(evenness(ship, view), 0.6);
    expect_right(ship, view);

    const Matrix2<double> again = unskewing_matrix(ship, view, 8000, {});
    EXPECT_NEAR(largest_stretch(inverse(view.skew) * again), 1, 0.05);
}

TEST(Unskew, ClearsTheSkewOfWhatCannotBeStretched) {
    const View view{.skew = {2, 0, 0, 0.5}};
    EXPECT_EQ(unskewing_matrix({.power = 3}, view, 100, {}), View{}.skew);
}

}  // namespace
}  // namespace fathom
