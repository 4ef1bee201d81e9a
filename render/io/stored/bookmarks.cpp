#include "render/io/stored/bookmarks.hpp"

#include <algorithm>
#include <chrono>
#include <random>

#include <fmt/core.h>

#include "render/base/errors.hpp"

namespace fathom {
namespace fs = std::filesystem;
namespace {

// Sorts by age, and differs between copies of the program that ask at the same moment.
std::string new_id() {
    using std::chrono::microseconds;
    const auto now =
        std::chrono::duration_cast<microseconds>(std::chrono::system_clock::now().time_since_epoch());
    return fmt::format("{:016}-{:08x}", now.count(), std::random_device{}());
}

}  // namespace

std::vector<Place> Bookmarks::list() const {
    std::vector<Place> places;
    std::error_code failure;
    for (fs::directory_iterator entry{folder_, failure}; entry != fs::directory_iterator{};
         entry.increment(failure)) {
        const fs::path path = entry->path();
        if (path.extension() != ".toml")
            continue;
        StoredFile{path, warn_}.read([&](std::string_view text) {
            places.push_back(place_from_text(path.stem().string(), text));
            places.back().thumbnail = read_thumbnail(places.back());
        });
    }
    if (failure && failure != std::errc::no_such_file_or_directory)
        warn_(fmt::format("The bookmarks cannot be listed: {}", failure.message()));
    std::ranges::sort(places, std::greater{}, &Place::id);
    return places;
}

// A bookmark is still of use without its picture.
std::string Bookmarks::read_thumbnail(const Place& place) const try {
    constexpr std::size_t max_bytes = std::size_t{1} << 20U;
    std::error_code ignored;
    const fs::path path = thumbnail_path(place);
    return fs::is_regular_file(path, ignored) ? platform::read_file(path, max_bytes) : "";
} catch (const InputError&) {
    return "";
}

void Bookmarks::save(Place place) const {
    if (place.id.empty())
        place.id = new_id();
    const auto check = [](std::string_view text) { (void)place_from_text({}, text); };
    StoredFile{scene_path(place), warn_}.update(check, [&] {
        // The picture goes first, so that nobody lists the bookmark without it.
        if (!place.thumbnail.empty())
            platform::write_file_atomically(thumbnail_path(place), place.thumbnail);
        return place_to_text(place);
    });
}

void Bookmarks::remove(const Place& place) const {
    fs::remove(scene_path(place));
    fs::remove(thumbnail_path(place));
}

fs::file_time_type Bookmarks::last_change() const {
    std::error_code ignored;
    return fs::last_write_time(folder_, ignored);
}

}  // namespace fathom
