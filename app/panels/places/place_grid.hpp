#pragma once

#include <functional>
#include <map>
#include <span>

#include "render/gl/texture.hpp"
#include "render/io/stored/place.hpp"

namespace fathom {

// Places as tiles, each with its picture, name and zoom.
class PlaceGrid {
public:
    using Menu = std::function<void(const Place&)>;

    // Returns the place that was clicked, if any. With a `menu`, every tile has a button that opens it.
    const Place* draw(std::span<const Place> places, const Menu& menu = {});

private:
    bool draw_tile(const Place& place, float width, const Menu& menu);

    // A picture is decoded when its tile first comes into sight.
    const gl::Texture& picture_of(const Place& place);

    std::map<std::string, gl::Texture> pictures_;  // by id
};

}  // namespace fathom
