#include "render/io/stored/last_view.hpp"

#include "render/io/scene_file.hpp"

namespace fathom {

std::optional<Scene> LastView::load() const {
    std::optional<Scene> scene;
    file_.read([&](std::string_view text) { scene = scene_from_text(text); });
    return scene;
}

void LastView::save(const Scene& scene) const {
    file_.update([](std::string_view text) { (void)scene_from_text(text); },
                 [&] { return scene_to_text(scene); });
}

}  // namespace fathom
