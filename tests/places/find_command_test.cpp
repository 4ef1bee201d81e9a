#include <gtest/gtest.h>

#include "render/io/load_scene.hpp"
#include "tests/support/program.hpp"

namespace fathom {
namespace {

TEST(FindCommand, PrintsTheMinibrotAndWritesItsScene) {
    const test::Sandbox sandbox;
    const test::Outcome outcome =
        sandbox.run({"find", "--re", "-1.75", "--im", "0", "--zoom", "50", "--rotate", "30", "--iterations",
                     "100", "-o", "found.toml", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    const test::Json json = outcome.json();
    EXPECT_EQ(json.number("period"), 3);
    EXPECT_EQ(Decimal::parse(json.text("re")).to_double(), -1.7548776662466927);
    EXPECT_EQ(json.text("im"), "0");

    const Scene scene = load_scene(sandbox / "found.toml").scene;
    EXPECT_EQ(scene.view.centre.re.to_string(), json.text("re"));
    EXPECT_EQ(scene.view.zoom.to_string(), json.text("zoom"));
    EXPECT_EQ(scene.view.rotate, 30);
    EXPECT_EQ(scene.iterations, 3000);
}

TEST(FindCommand, RefusesOtherFormulasByName) {
    const test::Sandbox sandbox;
    for (const auto& [option, name] : {std::pair{"--formula=burning-ship", "burning-ship"},
                                       {"--power=3", "power 3"},
                                       {"--julia=0,1", "Julia"}}) {
        const test::Outcome outcome = sandbox.run({"find", option});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_NE(outcome.errors.find(name), std::string::npos) << outcome;
    }
}

TEST(FindCommand, FailsWhereThereIsNothingToFind) {
    const test::Sandbox sandbox;
    const test::Outcome outcome = sandbox.run({"find", "--re=1", "--im=1", "--zoom=100", "-o", "found.toml"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.errors.find("no minibrot"), std::string::npos) << outcome;
    EXPECT_FALSE(std::filesystem::exists(sandbox / "found.toml"));
}

}  // namespace
}  // namespace fathom
