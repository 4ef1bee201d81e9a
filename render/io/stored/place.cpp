#include "render/io/stored/place.hpp"

#include <fmt/core.h>

#include "render/base/text.hpp"
#include "render/io/scene_file.hpp"
#include "render/io/text/strings.hpp"

namespace fathom {
namespace {

constexpr std::string_view name_mark = "# name:";
constexpr std::string_view note_mark = "# note:";

// Short, and without control characters.
std::string one_line(std::string_view text) {
    return excerpt(trimmed(text), 400);
}

std::string comment(std::string_view mark, std::string_view text) {
    return text.empty() ? "" : fmt::format("{} {}\n", mark, one_line(text));
}

}  // namespace

std::string place_to_text(const Place& place) {
    return comment(name_mark, place.name) + comment(note_mark, place.note) + scene_to_text(place.scene);
}

Place place_from_text(std::string id, std::string_view text) {
    Place place{.id = std::move(id), .scene = scene_from_text(text)};
    const std::string decoded = io::decode_text(text);
    for (const io::Line& line : io::lines_of(decoded)) {
        if (line.text.starts_with(name_mark))
            place.name = one_line(line.text.substr(name_mark.size()));
        else if (line.text.starts_with(note_mark))
            place.note = one_line(line.text.substr(note_mark.size()));
    }
    if (place.name.empty())
        place.name = one_line(place.id);
    return place;
}

}  // namespace fathom
