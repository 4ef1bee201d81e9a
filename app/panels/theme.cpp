#include "app/panels/theme.hpp"

#include <initializer_list>

#include "app/panels/widgets.hpp"

namespace fathom {
namespace {

void set_sizes(ImGuiStyle& style) {
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {4, 2};
    style.WindowMinSize = {8, 8};
    style.WindowRounding = 10;
    style.PopupRounding = 7;
    style.ChildRounding = 5;
    style.FrameRounding = 5;
    style.GrabRounding = 4;
    style.GrabMinSize = 6;
    style.ScrollbarSize = 11;
    style.ScrollbarRounding = 5;
    style.WindowBorderSize = 1;
    style.PopupBorderSize = 1;
}

// Surfaces are shades of one cool grey, so that the only strong colours are the picture's and the accent.
void set_colours(ImGuiStyle& style) {
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    const auto veil = [](int alpha) { return IM_COL32(190, 210, 240, alpha); };

    paint(ui::bright, {ImGuiCol_Text});
    paint(ui::dim, {ImGuiCol_TextDisabled});
    paint(IM_COL32(16, 19, 26, 255), {ImGuiCol_WindowBg});
    paint(IM_COL32(26, 31, 41, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(4, 6, 10, 150), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_TableRowBg});
    paint(veil(8), {ImGuiCol_TableRowBgAlt});
    paint(veil(20), {ImGuiCol_FrameBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab});
    paint(veil(30), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_Button, ImGuiCol_Header,
                     ImGuiCol_FrameBgHovered, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(veil(46), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                     ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(veil(72), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered,
                     ImGuiCol_ScrollbarGrabActive});
    paint(ui::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines,
                       ImGuiCol_PlotHistogram});
    paint(ui::faded(ui::accent, 0.4F), {ImGuiCol_TextSelectedBg});
}

}  // namespace

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    set_sizes(style);
    set_colours(style);
    style.ScaleAllSizes(scale);
}

}  // namespace fathom
