// Any bytes are either refused as bad input, or give a scene that can be saved and opened again.

#include <cstdint>
#include <cstdlib>

#include "render/base/errors.hpp"
#include "render/io/load_scene.hpp"
#include "render/io/scene_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace fathom;
    Scene scene;
    try {
        scene = read_scene({reinterpret_cast<const char*>(data), size}).scene;
    } catch (const InputError&) {
        return 0;
    }
    const Scene reopened = scene_from_text(scene_to_text(scene));
    if (reopened.view != scene.view || reopened.formula != scene.formula ||
        reopened.colouring.palette.stops != scene.colouring.palette.stops)
        std::abort();
    return 0;
}
