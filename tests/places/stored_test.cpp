#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "render/base/errors.hpp"
#include "render/io/scene_file.hpp"
#include "render/io/stored/bookmarks.hpp"
#include "render/io/stored/last_view.hpp"
#include "render/io/stored/preferences.hpp"
#include "tests/support/temporary_folder.hpp"

namespace fathom {
namespace {

namespace fs = std::filesystem;

class Stored : public testing::Test {
protected:
    static Scene deep_scene() {
        Scene scene;
        scene.view = {{Decimal::parse("-1.7" + std::string(5000, '3')), Decimal::parse("1e-4000")},
                      Decimal::parse("2e4990")};
        return scene;
    }

    test::TemporaryFolder folder;
    std::vector<std::string> warnings;
    Warn warn = [this](std::string_view text) { warnings.emplace_back(text); };
};

const std::vector<std::string> damaged_texts{"", std::string(300, '\0'), "\xff\xfe\x01garbage", "version = [",
                                             "format = \"other\"\nversion = 1\n"};

TEST_F(Stored, NothingIsCreatedByLooking) {
    EXPECT_FALSE(Preferences(warn, folder / "a").get("key"));
    EXPECT_TRUE(Bookmarks(warn, folder / "b").list().empty());
    EXPECT_FALSE(LastView(warn, folder / "c").load());
    EXPECT_TRUE(fs::is_empty(folder.path()));
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Stored, PreferencesKeepAnyText) {
    const std::string key = "launch/NVIDIA H100 [80 GB] = #1 \"分形\"";
    const std::string value = "a\\b\n'c', 0,5";
    Preferences first{warn, folder / "new"};
    first.set(key, value);
    first.set("speed", "2.5");
    first.set("SPEED", "fast");

    const Preferences later{warn, folder / "new"};
    EXPECT_EQ(later.get(key), value);
    EXPECT_EQ(later.number("speed", 1, 0, 3), 2.5);
    EXPECT_EQ(later.number("speed", 1, 0, 2), 1);
    EXPECT_EQ(later.number("SPEED", 1, 0, 3), 1);
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Stored, BookmarksAreAddedRenamedAndRemoved) {
    const Bookmarks bookmarks{warn, folder / "Árvíz 分形"};
    bookmarks.save({.name = "First", .scene = deep_scene(), .thumbnail = "picture"});
    bookmarks.save({.name = "../Second\nversion = 9 \x1b[31m"});
    std::vector<Place> places = bookmarks.list();
    ASSERT_EQ(places.size(), 2);
    EXPECT_EQ(places[0].name, "../Second?version = 9 ?[31m");
    EXPECT_EQ(places[1].scene, deep_scene());

    places[1].name = "Renamed";
    bookmarks.save(places[1]);
    bookmarks.remove(places[0]);
    places = bookmarks.list();
    ASSERT_EQ(places.size(), 1);
    EXPECT_EQ(places[0].name, "Renamed");
    EXPECT_EQ(places[0].thumbnail, "picture");
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Stored, CopiesThatRunAtOnceLoseNothing) {
    constexpr int each = 12;
    const auto copy = [&](const std::string& name) {
        const Warn fail = [](std::string_view text) { ADD_FAILURE() << text; };
        const Bookmarks bookmarks{fail, folder / "bookmarks"};
        Preferences preferences{fail, folder.path()};
        for (int number = 0; number < each; ++number) {
            bookmarks.save({.name = name + std::to_string(number)});
            preferences.set(name + std::to_string(number), "set");
        }
    };
    {
        const std::jthread one{copy, "one"};
        const std::jthread other{copy, "other"};
    }
    const Preferences preferences{warn, folder.path()};
    std::set<std::string> names;
    for (const Place& place : Bookmarks{warn, folder / "bookmarks"}.list()) {
        names.insert(place.name);
        EXPECT_EQ(preferences.get(place.name), "set");
    }
    EXPECT_EQ(names.size(), 2 * each);
}

TEST_F(Stored, EveryDamagedFileIsKept) {
    for (std::size_t index = 0; index < damaged_texts.size(); ++index) {
        const std::string suffix = index == 0 ? ".damaged" : ".damaged-" + std::to_string(index + 1);
        const std::array<std::string, 3> files{"settings.toml", "last-view.toml", "bookmarks/one.toml"};
        for (const std::string& file : files)
            folder.write(file, damaged_texts[index]);
        folder.write("bookmarks/sound.toml", scene_to_text({}));

        Preferences{warn, folder.path()}.set("key", "value");
        LastView{warn, folder.path()}.save(deep_scene());
        EXPECT_EQ(Bookmarks(warn, folder / "bookmarks").list().size(), 1);

        for (const std::string& file : files)
            EXPECT_EQ(folder.read(file + suffix), damaged_texts[index]);
        EXPECT_EQ(Preferences(warn, folder.path()).get("key"), "value");
        EXPECT_EQ(LastView(warn, folder.path()).load(), deep_scene());
        EXPECT_EQ(warnings.size(), 3 * (index + 1));
    }
}

TEST_F(Stored, FilesOfALaterReleaseAreLeftAlone) {
    const std::string settings = "format = \"fathom-settings\"\nversion = 2\n";
    const std::string scene = "format = \"fathom\"\nversion = 999\n";
    folder.write("settings.toml", settings);
    folder.write("last-view.toml", scene);
    folder.write("bookmarks/one.toml", scene);

    Preferences preferences{warn, folder.path()};
    preferences.set("key", "value");
    EXPECT_EQ(preferences.get("key"), "value");
    EXPECT_FALSE(LastView(warn, folder.path()).load());
    EXPECT_THROW(LastView(warn, folder.path()).save({}), NewerVersion);
    EXPECT_TRUE(Bookmarks(warn, folder / "bookmarks").list().empty());

    EXPECT_EQ(folder.read("settings.toml"), settings);
    EXPECT_EQ(folder.read("last-view.toml"), scene);
    EXPECT_EQ(folder.read("bookmarks/one.toml"), scene);
    ASSERT_EQ(warnings.size(), 4);
    for (const std::string& warning : warnings)
        EXPECT_NE(warning.find("newer release"), std::string::npos) << warning;
}

TEST_F(Stored, AFolderThatCannotBeMadeCostsOnlyWarnings) {
    folder.write("file", "in the way");
    Preferences{warn, folder / "file/config"}.set("key", "value");
    EXPECT_TRUE(Bookmarks(warn, folder / "file").list().empty());
    EXPECT_EQ(warnings.size(), 2);
    EXPECT_THROW(Bookmarks(warn, folder / "file").save({}), std::system_error);
    EXPECT_EQ(folder.read("file"), "in the way");
}

TEST_F(Stored, Version1StillOpens) {
    fs::copy(fs::path{SAMPLES} / "version-1", folder.path(), fs::copy_options::recursive);
    EXPECT_EQ(Preferences(warn, folder.path()).number("autopilot-speed", 0, 0, 9), 2.5);
    EXPECT_EQ(LastView(warn, folder.path()).load().value().view.zoom, Decimal{2688.0});

    const std::vector<Place> places = Bookmarks{warn, folder / "bookmarks"}.list();
    ASSERT_EQ(places.size(), 1);
    EXPECT_EQ(places[0].name, "Period three");
    EXPECT_EQ(places[0].scene.view.centre.re, Decimal::parse("-1.7548776662466927600495"));
    EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace fathom
