#include <thread>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "render/base/platform/system.hpp"
#include "tests/support/oracle.hpp"
#include "tests/window/desktop.hpp"

namespace fathom::test {
namespace {

constexpr std::uint32_t inside_colour = 0xff00ff;
constexpr int panel_edge = 290;

View view_of(const Json& state) {
    return {.centre = {Decimal::parse(state.text("scene/re")), Decimal::parse(state.text("scene/im"))},
            .zoom = Decimal::parse(state.text("scene/zoom")),
            .rotate = std::stod(state.text("scene/rotate")),
            .mirrored = state.text("scene/mirror") == "true"};
}

Extent size_of(const Json& state) {
    return {static_cast<int>(state.number("width")), static_cast<int>(state.number("height"))};
}

void expect_at(const Json& state, const DecimalComplex& point, PixelPoint wanted) {
    const PixelPoint found = pixel_of(view_of(state), size_of(state), point);
    EXPECT_NEAR(found.x, wanted.x, 0.01);
    EXPECT_NEAR(found.y, wanted.y, 0.01);
}

std::function<bool(const Json&)> is(const std::string& path, const std::string& text) {
    return [=](const Json& state) { return state.text(path) == text; };
}

std::function<bool(const Json&)> zoom_is(double zoom) {
    return [=](const Json& state) { return std::abs(view_of(state).zoom.to_double() / zoom - 1) < 1e-6; };
}

std::function<bool(const Json&)> says(const std::string& words) {
    return [=](const Json& state) {
        const std::size_t count = state.size("messages");
        return count > 0 &&
               state.text(fmt::format("messages/{}", count - 1)).find(words) != std::string::npos;
    };
}

class Window : public testing::Test {
protected:
    void SetUp() override {
        if (!Desktop::available())
            GTEST_SKIP() << "Xvfb or xdotool is not installed";
        desktop_ = std::make_unique<Desktop>();
    }

    Desktop& desktop() { return *desktop_; }

    void open(std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.begin(), {"--size=640x420", "--backend=cpu", "--samples=1",
                                             "--iterations=150", "--interior-colour=ff00ff"});
        desktop().open(arguments);
        desktop().point_at(500, 200);
    }

    // The screen must show the inside of the set where the oracle finds it, for the scene that `state` gives.
    void expect_right_pixels(const Json& state) {
        if (state.number("pointer/0") < panel_edge)
            desktop().point_at(500, 200);  // away from tooltips
        const oracle::Subject subject{{.family = state.text("scene/formula")},
                                      view_of(state),
                                      size_of(state),
                                      std::stoll(state.text("scene/iterations"))};
        std::vector<std::pair<PixelPoint, bool>> known;
        for (int y = 75; y < subject.image.height - 45; y += 11) {
            for (int x = panel_edge; x < subject.image.width; x += 11) {
                const PixelPoint pixel{x + 0.5, y + 0.5};
                known.emplace_back(pixel, oracle::escape_count(subject, pixel) > subject.limit);
            }
        }
        const auto inside = std::ranges::count(known, true, &std::pair<PixelPoint, bool>::second);
        ASSERT_GT(std::min(inside, std::ssize(known) - inside), 20)
            << "the view must show both kinds of point";

        std::ptrdiff_t wrong = 0;
        EXPECT_TRUE(eventually([&] {
            const Screenshot screen = desktop().screenshot();
            wrong = std::ranges::count_if(known, [&](const auto& sample) {
                const auto& [pixel, is_inside] = sample;
                return (screen.colour_at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)) ==
                        inside_colour) != is_inside;
            });
            return wrong <= 3;
        })) << wrong
            << " of " << known.size() << " pixels are wrong";
    }

private:
    std::unique_ptr<Desktop> desktop_;
};

TEST_F(Window, DragWheelAndControlsChangeTheSceneAndThePixels) {
    open();
    Json state = desktop().settle();
    EXPECT_EQ(state.text("presentation"), "cpu");
    expect_right_pixels(state);

    const DecimalComplex held = point_at(view_of(state), size_of(state), {400, 200});
    desktop().point_at(400, 200);
    desktop().input("mousedown 1");
    desktop().await([](const Json& now) { return now.flag("pressing"); });
    desktop().point_at(520, 240);
    desktop().settle();
    desktop().input("mouseup 1");
    state = desktop().settle([](const Json& now) { return !now.flag("pressing"); });
    expect_at(state, held, {520, 240});
    expect_right_pixels(state);

    desktop().input("click --repeat 2 4");
    state = desktop().settle(zoom_is(3.2));
    expect_at(state, held, {520, 240});
    expect_right_pixels(state);

    desktop().type_into("Iterations", "6");
    expect_right_pixels(desktop().settle(is("scene/iterations", "6")));
    desktop().click("Iterations slider", 0.15);
    expect_right_pixels(desktop().settle([](const Json& now) { return now.number("limit") > 50; }));

    const double renders = desktop().settle().number("full_renders");
    desktop().click("Block size", 0.99);
    desktop().settle([&](const Json& now) {
        return now.number("block_size") == 1024 && now.number("full_renders") > renders;
    });
    EXPECT_EQ(desktop().quit().status, 0);
}

TEST_F(Window, BoxKeysAndUndoSteerAnotherFormulaTheRightWayUp) {
    open();
    desktop().click("Formula", 0.2);
    desktop().click("Burning Ship");
    const Json ship = desktop().settle(is("scene/formula", "burning-ship"));
    expect_right_pixels(ship);

    desktop().point_at(300, 100);
    desktop().input("mousedown 3");
    desktop().await([](const Json& now) { return now.flag("pressing"); });
    desktop().point_at(620, 310);
    desktop().input("mouseup 3");
    const Json boxed = desktop().settle(zoom_is(2 * view_of(ship).zoom.to_double()));
    expect_at(boxed, point_at(view_of(ship), size_of(ship), {300, 100}), {0, 0});

    desktop().input("key ctrl+z");
    desktop().settle([&](const Json& now) { return view_of(now) == view_of(ship); });
    desktop().input("key x e e Left");
    expect_right_pixels(desktop().settle([&](const Json& now) {
        return std::abs(view_of(now).rotate) == 10 && view_of(now).centre != view_of(ship).centre;
    }));
}

TEST_F(Window, FieldsTakeADecimalCommaAndRefuseNonsense) {
    desktop().set_environment("LC_ALL", "de_DE.UTF-8");
    open();
    desktop().type_into("Re", "-0,75");
    desktop().await(is("scene/re", "-0.75"));
    desktop().type_into("Zoom", "");
    EXPECT_EQ(desktop().await(says("Zoom is unchanged")).text("scene/zoom"), "1.6");
    desktop().type_into("Iterations", "nan");
    EXPECT_EQ(desktop().await(says("Iterations is unchanged")).text("scene/iterations"), "150");
}

TEST_F(Window, SixtyThousandDigitsSurviveTheFieldAndTheClipboard) {
    const std::string digits = "-1." + std::string(60'000, '3');
    open({"--re", digits});
    desktop().click("Re");
    desktop().await([](const Json& now) { return now.flag("typing"); });
    desktop().input("key End 7 Return");
    desktop().await(
        [&](const Json& now) { return now.text("scene/re") == digits + "7" && !now.flag("typing"); });

    desktop().click("Copy");
    desktop().click("Reset");
    desktop().settle(is("scene/re", "-0.5"));
    desktop().click("Paste");
    desktop().settle(is("scene/re", digits + "7"));
}

TEST_F(Window, SavesAndOpensThroughTheDesktopsDialogAndAsksBeforeOverwriting) {
    desktop().write("bin/zenity", "#!/bin/sh\ncat \"$HOME/choice\"\n");
    std::filesystem::permissions(desktop() / "bin/zenity", std::filesystem::perms::owner_all);
    desktop().set_environment("PATH", fmt::format("{}:{}", (desktop() / "bin").string(),
                                                  platform::environment_variable("PATH").value_or("")));
    desktop().set_environment("XDG_CURRENT_DESKTOP", "GNOME");
    const std::string picture = "Árvíz 分形/test.png";
    desktop().write(picture, "precious");
    desktop().write("choice", "Árvíz 分形/test\n");
    open({"--zoom=2.5"});

    desktop().input("key ctrl+shift+s");
    desktop().click("Cancel");
    desktop().settle([](const Json& now) { return !now.has("controls/Cancel"); });
    EXPECT_EQ(desktop().read(picture), "precious");
    desktop().click("Save picture…");
    desktop().click("Replace");
    desktop().await(says("Saved"));

    desktop().click("Reset");
    desktop().settle(zoom_is(1.6));
    desktop().write("choice", picture + "\n");
    desktop().click("Open…");
    desktop().settle(zoom_is(2.5));

    // A dialog that does not work gives way to a typed path.
    desktop().write("bin/zenity", "#!/bin/sh\nexit 255\n");
    desktop().click("Save scene…");
    desktop().await([](const Json& now) { return now.flag("typing"); });
    desktop().input("type typed");
    desktop().input("key Return");
    desktop().await(says("Saved typed.toml"));
    EXPECT_EQ(desktop().run({"info", "typed.toml", "--json"}).json().text("zoom"), "2.5");
}

TEST_F(Window, TakesAnySizeWhileRenderingAndThenGoesIdle) {
    open();
    desktop().input("key c");
    desktop().await([](const Json& now) { return now.flag("continuous"); });
    for (const Extent size : {Extent{1, 1}, Extent{3841, 17}, Extent{17, 590}, Extent{700, 500}}) {
        desktop().input(fmt::format("search --class fathom windowsize {} {}", size.width, size.height));
        desktop().await([&](const Json& now) { return size_of(now) == size; });
    }
    desktop().click("Render continuously");
    expect_right_pixels(desktop().settle([](const Json& now) { return !now.flag("continuous"); }));

    const auto frame = [&] { return desktop().settle().number("frame"); };
    EXPECT_TRUE(eventually([&] {
        const double before = frame();
        std::this_thread::sleep_for(std::chrono::milliseconds{600});
        return frame() == before;
    }));
    EXPECT_GT(desktop().settle().number("full_render_ms/iterate"), 0);
}

TEST_F(Window, ThePointUnderTheCursorStaysPutAtALargerScale) {
    desktop().set_environment("FATHOM_SCALE", "1.5");
    open();
    const Json before = desktop().settle();
    EXPECT_NEAR(before.number("controls/Re/3"), 36, 1);
    desktop().point_at(630, 410);
    desktop().input("click --repeat 4 4");
    expect_at(desktop().settle(zoom_is(6.4)), point_at(view_of(before), size_of(before), {630, 410}),
              {630, 410});
}

TEST_F(Window, KeepsTheViewWhenTheDeviceFails) {
    desktop().set_environment("FATHOM_FAULT", "device:1");
    open({"--re=-0.9", "--zoom=2"});
    const Json state = desktop().settle();
    EXPECT_NE(state.text("device_note").find("failed"), std::string::npos);
    EXPECT_EQ(state.text("scene/re"), "-0.9");
    expect_right_pixels(state);
}

TEST_F(Window, ReducesThePictureAndSaysSoWhenMemoryRunsOut) {
    desktop().set_environment("FATHOM_FAULT", "memory:8");
    open({"--re=-1"});
    EXPECT_NE(desktop().settle().text("notice").find("reduced"), std::string::npos);
    EXPECT_TRUE(eventually([&] { return desktop().screenshot().colour_at(470, 210) == inside_colour; }));
    EXPECT_NE(desktop().screenshot().colour_at(620, 100), inside_colour);
}

TEST_F(Window, AGpuWithoutInteropPresentsThroughTheHost) {
    if (desktop().run({"render", "--backend=cuda", "--size=8x8", "-o", "probe.png"}).status != 0)
        GTEST_SKIP() << "there is no GPU";
    desktop().set_environment("FATHOM_NO_INTEROP", "1");
    open({"--backend=cuda"});
    const Json state = desktop().settle();
    EXPECT_EQ(state.text("presentation"), "host-copy");
    EXPECT_NE(state.text("presentation_note"), "");
    expect_right_pixels(state);
}

TEST_F(Window, TheFlightBenchmarkArrivesAndChecksItsFrames) {
    desktop().write("place.kfr", "Re: 0\r\nIm: 1\r\nZoom: 1e22\r\nIterations: 500\r\n");
    const Outcome outcome = desktop().run(
        {"bench", "--flight", "place.kfr", "--from=1e20", "--size=160x90", "--backend=cpu", "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_TRUE(outcome.json().flag("arrived"));
    EXPECT_EQ(outcome.json().text("to_zoom"), "1e22");
    EXPECT_GT(outcome.json().number("frames/p50_ms"), 0);
    EXPECT_GE(outcome.json().number("false_black/frames_kept"), 1);
}

TEST(NoDisplay, AnAbsurdWindowIsRefused) {
    const Outcome outcome = Sandbox{}.run({"--size=100000x100000"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.errors.find("--size"), std::string::npos) << outcome;
}

TEST(NoDisplay, TheExplorerPointsToRender) {
    const Outcome outcome = Sandbox{}.run({});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.errors.find("fathom render"), std::string::npos) << outcome;
}

}  // namespace
}  // namespace fathom::test
