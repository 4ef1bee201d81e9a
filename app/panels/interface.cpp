#include "app/panels/interface.hpp"

#include <algorithm>

#include "app/panels/overlays/help.hpp"
#include "app/panels/widgets.hpp"

namespace fathom {
namespace {

bool pressed(std::span<const InputEvent> events, Key key) {
    return std::ranges::any_of(events, [&](const InputEvent& event) {
        const auto* change = std::get_if<KeyChanged>(&event);
        return change != nullptr && change->down && change->chord.key == key;
    });
}

void draw_zoom_box(ZoomBox box) {
    const ImVec2 corner = ui::to_screen({std::min(box.from.x, box.to.x), std::min(box.from.y, box.to.y)});
    const ImVec2 end = ui::to_screen({std::max(box.from.x, box.to.x), std::max(box.from.y, box.to.y)});
    const float line = ImGui::GetFontSize() / 11;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(corner, end, ui::faded(ui::bright, 0.1F));
    list.AddRect(corner, end, IM_COL32(0, 0, 0, 140), 0, 0, 2.5F * line);
    list.AddRect(corner, end, ui::bright, 0, 0, line);
}

}  // namespace

void Interface::update() {
    for (const auto& tab : tabs_)
        workspace_.messages.attempt([&] { tab->update(); });
}

void Interface::lay_out(std::span<const InputEvent> events, std::optional<ZoomBox> box) {
    for (const auto& tab : tabs_)
        tab->draw_over_picture();
    if (box)
        draw_zoom_box(*box);
    insets_.draw();
    if (workspace_.shown.panel)
        status_bar_.draw(workspace_);
    panel_.draw(tabs_);
    notices_.draw(workspace_, panel_.right_edge());
    draw_help(workspace_);
    draw_question(workspace_.dialogs, pressed(events, Key::escape));
}

}  // namespace fathom
