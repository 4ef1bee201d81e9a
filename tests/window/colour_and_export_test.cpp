#include <filesystem>

#include "tests/window/window_fixture.hpp"

namespace fathom::test {
namespace {

TEST_F(Window, EditingTheGradientRecoloursWithoutIterating) {
    open();
    const Json before = desktop().settle();
    const auto open_ground = [&] { return desktop().screenshot().colour_at(size_of(before).width - 5, 5); };
    const std::uint32_t navy = open_ground();

    desktop().click("Colour");
    desktop().click("Edit gradient");
    desktop().click("Remove");
    const Json after = desktop().settle(is("scene/palette", "custom"));
    EXPECT_EQ(after.number("full_renders"), before.number("full_renders"));
    EXPECT_TRUE(eventually([&] { return open_ground() != navy; }));
}

TEST_F(Window, AnExportCanBeCancelledAndTheNextOneFinishes) {
    desktop().set_file_dialog("cat choice");
    open();
    desktop().click("Export");
    desktop().type_into("Pixels", "900000x900000");
    desktop().write("choice", "endless.png");
    desktop().click("Export poster…");
    desktop().click("Cancel export");
    desktop().await(says("Cancelled"));
    EXPECT_FALSE(std::filesystem::exists(desktop() / "endless.png"));

    if (!platform::find_program("ffmpeg"))
        GTEST_SKIP() << "ffmpeg is not installed";
    desktop().click("Zoom video");
    desktop().type_into("Pixels", "64x36");
    desktop().type_into("Seconds", "0.1");
    desktop().write("choice", "zoom");
    desktop().click("Export video…");
    desktop().await(says("Exported"));
    EXPECT_NE(desktop().read("zoom.mp4").find("avc1"), std::string::npos);
}

}  // namespace
}  // namespace fathom::test
