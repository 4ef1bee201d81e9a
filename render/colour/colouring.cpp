#include "render/colour/colouring.hpp"

namespace fathom {

Palette default_palette() {
    return {"fathom",
            {{0.0, {6, 16, 48}}, {0.25, {24, 120, 180}}, {0.5, {240, 248, 240}}, {0.75, {232, 140, 32}}}};
}

Channels Colouring::channels() const {
    const bool kalles_distance = mapping == Mapping::kalles &&
                                 ((kalles.method >= 5 && kalles.method <= 8) || kalles.phase_strength != 0);
    return {outline > 0 || relief > 0 || mapping == Mapping::distance || kalles_distance, texture, interior};
}

}  // namespace fathom
