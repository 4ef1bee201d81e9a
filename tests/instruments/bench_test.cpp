// What `fathom bench` reports, though never how fast anything is.

#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace fathom {
namespace {

TEST(Bench, TimesTheShallowViewsBesideThePlainKernel) {
    const test::Outcome outcome = test::Sandbox{}.run({"bench", "--shallow", "--size=16x9", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    const test::Json report = outcome.json();
    EXPECT_EQ(report.size("shallow"), 4U);
    EXPECT_FALSE(report.has("deep"));
    EXPECT_EQ(report.text("shallow/3/view"), "seahorse");
    EXPECT_DOUBLE_EQ(report.number("shallow/3/speedup") * report.number(report.text("backend") == "cpu"
                                                                            ? "shallow/3/one_thread_ms"
                                                                            : "shallow/3/iterate_ms"),
                     report.number("shallow/3/plain_ms"));
}

TEST(Bench, AddsUpTheFirstPictureOfAGivenView) {
    const test::Outcome outcome =
        test::Sandbox{}.run({"bench", "--re=0", "--im=1", "--zoom=1e50", "--size=16x9", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    const test::Json report = outcome.json();
    EXPECT_EQ(report.text("deep/0/method"), "perturbed");
    EXPECT_DOUBLE_EQ(report.number("deep/0/first_picture_ms"), report.number("deep/0/reference_ms") +
                                                                   report.number("deep/0/table_ms") +
                                                                   report.number("deep/0/pixels_ms"));
}

TEST(Bench, RefusesWhatThePlainKernelCannotDraw) {
    for (const auto& [option, cause] :
         {std::pair{"--formula=tricorn", "Mandelbrot"}, {"--iterations=1e12", "--iterations"}}) {
        const test::Outcome outcome = test::Sandbox{}.run({"bench", "--shallow", "--zoom=2", option});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_NE(outcome.errors.find(cause), std::string::npos) << outcome;
    }
}

}  // namespace
}  // namespace fathom
