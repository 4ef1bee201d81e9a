#include "app/panels/overlays/insets.hpp"

#include <algorithm>
#include <array>

#include "app/panels/card.hpp"
#include "app/panels/widgets.hpp"
#include "render/formula/rough_orbit.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

constexpr float inset_width = 12;  // ems
constexpr float inset_height = 9;
constexpr double map_zoom = 8;      // the map appears from here on
constexpr double orbit_zoom = 100;  // from here on an orbit lies mostly outside the view, and goes on the map
constexpr int orbit_length = 250;
constexpr ImU32 shadow = IM_COL32(0, 0, 0, 150);

// Places points of a shallow view on the screen, in doubles.
class PlaneChart {
public:
    PlaneChart(const View& view, ImVec2 corner, ImVec2 size)
        : centre_{view.centre.to_doubles()}, middle_{corner.x + size.x / 2, corner.y + size.y / 2},
          to_screen_{inverse(orientation(view))}, scale_{view.zoom.to_double() * size.y / 4} {}

    [[nodiscard]] ImVec2 place(Complex<double> point) const {
        const Complex<double> offset = to_screen_ * (point - centre_) * scale_;
        return {middle_.x + static_cast<float>(offset.re), middle_.y + static_cast<float>(offset.im)};
    }

private:
    Complex<double> centre_;
    ImVec2 middle_;
    Matrix2<double> to_screen_;
    double scale_;
};

std::vector<Complex<double>> typed_orbit_of(const Formula& formula, Complex<double> point) {
    constexpr double farthest = 1e4;  // a line to anywhere beyond looks the same
    RoughOrbit rough{*formula.program(),
                     {.parameters = formula.typed->parameter_values(),
                      .julia = formula.julia,
                      .escape_radius = formula.escape_radius,
                      .limit = orbit_length}};
    std::vector<Complex<double>> orbit{point};
    for (bool going = rough.start({point.re, point.im}); going && orbit.size() < orbit_length;) {
        going = rough.advance() && std::abs(rough.z()) < farthest;
        if (going)
            orbit.push_back({rough.z().real(), rough.z().imag()});
    }
    return orbit;
}

std::vector<Complex<double>> orbit_of(const Formula& formula, Complex<double> point) {
    if (formula.typed)
        return typed_orbit_of(formula, point);
    const Rule rule = rule_of(formula);
    const Complex<double> c = formula.julia ? formula.julia->to_doubles() : point;
    std::vector<Complex<double>> orbit{point};
    while (orbit.size() < orbit_length && norm(orbit.back()) <= 4)
        orbit.push_back(next_in_orbit(rule, orbit.back(), c));
    return orbit;
}

void draw_orbit(ImDrawList& list, const PlaneChart& chart, const std::vector<Complex<double>>& orbit,
                float dot) {
    for (std::size_t step = 1; step < orbit.size(); ++step) {
        const float strength = 0.15F + 0.75F * std::exp(-static_cast<float>(step) / 25);
        const ImVec2 from = chart.place(orbit[step - 1]);
        const ImVec2 to = chart.place(orbit[step]);
        list.AddLine(from, to, ui::faded(shadow, strength), dot);
        list.AddLine(from, to, ui::faded(ui::bright, strength), dot / 3);
    }
    for (const Complex<double> point : orbit) {
        list.AddCircleFilled(chart.place(point), dot + 1, shadow, 10);
        list.AddCircleFilled(chart.place(point), dot, ui::warning, 10);
    }
}

// The view's outline, or a ring once that would be too small to see.
void draw_marker(ImDrawList& list, const PlaneChart& chart, const LiveRequest& request) {
    const View& view = request.scene.view;
    const Complex<double> centre = view.centre.to_doubles();
    const double pixel = pixel_size(view, request.size).narrow();
    const auto corner = [&](int right, int down) {
        const Complex<double> step{right * request.size.width / 2.0, down * request.size.height / 2.0};
        return chart.place(centre + orientation(view) * step * pixel);
    };
    const std::array outline{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    const bool visible = std::hypot(outline[2].x - outline[0].x, outline[2].y - outline[0].y) > ui::em(0.7F);
    const float line = ImGui::GetFontSize() / 11;
    for (const auto& [colour, thickness] : {std::pair{shadow, 2.5F * line}, std::pair{ui::bright, line}}) {
        if (visible)
            list.AddPolyline(outline.data(), outline.size(), colour, ImDrawFlags_Closed, thickness);
        else
            list.AddCircle(chart.place(centre), ui::em(0.3F), colour, 20, thickness);
    }
}

ImVec2 screen_size() {
    return {ui::em(inset_width), ui::em(inset_height)};
}

Extent pixel_extent() {
    const float ratio = ImGui::GetIO().DisplayFramebufferScale.y;
    return {static_cast<int>(screen_size().x * ratio), static_cast<int>(screen_size().y * ratio)};
}

// Takes the place of the next inset from the stack.
ui::Card::Layout next_place(float& bottom) {
    const ImVec2 anchor{ui::free_end().x - ui::margin(), bottom};
    bottom -= screen_size().y + ui::em(0.5F);
    return {.anchor = anchor, .pivot = {1, 1}, .size = screen_size(), .padding = {}};
}

void fill_card(const gl::Texture& picture, const char* caption, bool flipped) {
    const ImVec2 corner = ImGui::GetWindowPos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float top = flipped ? 1 : 0;
    if (!picture.size().empty())
        list.AddImageRounded(ui::texture_id(picture), {corner.x + 1, corner.y + 1},
                             {corner.x + screen_size().x - 1, corner.y + screen_size().y - 1}, {0, top},
                             {1, 1 - top}, IM_COL32_WHITE, ImGui::GetStyle().WindowRounding - 1);
    if (*caption == '\0')
        return;
    const ImVec2 place{corner.x + ui::em(0.55F), corner.y + ui::em(0.25F)};
    const ImVec2 extent = ImGui::CalcTextSize(caption);
    list.AddRectFilled(corner, {place.x + extent.x + ui::em(0.55F), place.y + extent.y + ui::em(0.25F)},
                       ImGui::GetColorU32(ImGuiCol_WindowBg, 0.8F), ImGui::GetStyle().WindowRounding,
                       ImDrawFlags_RoundCornersTopLeft | ImDrawFlags_RoundCornersBottomRight);
    list.AddText(place, ui::bright, caption);
}

}  // namespace

void Insets::draw() {
    const Scene& scene = workspace_.scene();
    const Visibility& shown = workspace_.shown;
    if (workspace_.cursor && (shown.orbit || workspace_.preferences.julia_preview))
        pointed_ = point_at(scene.view, workspace_.request.size, *workspace_.cursor).to_doubles();

    const WideReal zoom = scene.view.zoom.to_wide();
    const bool deep = zoom > WideReal{orbit_zoom};
    std::vector<Complex<double>> orbit;
    if (shown.orbit && workspace_.cursor && pointed_)
        orbit = orbit_of(scene.formula, *pointed_);
    const Extent size = workspace_.request.size;
    const ImVec2 corner = ui::to_screen({});
    const ImVec2 end = ui::to_screen({static_cast<double>(size.width), static_cast<double>(size.height)});
    if (!deep)
        draw_orbit(*ImGui::GetBackgroundDrawList(),
                   PlaneChart{scene.view, corner, {end.x - corner.x, end.y - corner.y}}, orbit,
                   ImGui::GetFontSize() / 6);

    float bottom = ui::card_floor();
    if ((workspace_.preferences.overview && shown.panel && zoom > WideReal{map_zoom}) ||
        (shown.orbit && deep))
        draw_map(orbit, bottom);
    if (workspace_.preferences.julia_preview && !scene.formula.julia)
        draw_julia(bottom);
}

void Insets::draw_map(const std::vector<Complex<double>>& orbit, float& bottom) {
    const Scene& scene = workspace_.scene();
    map_.update(scene.formula, scene.colouring.palette, pixel_extent());
    View whole = map_.view();
    const bool flipped = std::exchange(whole.mirrored, scene.view.mirrored) != scene.view.mirrored;
    const ui::Card card{"##map", next_place(bottom)};
    fill_card(map_.texture(), "", flipped);
    const PlaneChart chart{whole, ImGui::GetWindowPos(), screen_size()};
    draw_orbit(*ImGui::GetWindowDrawList(), chart, orbit, ImGui::GetFontSize() / 11);
    draw_marker(*ImGui::GetWindowDrawList(), chart, workspace_.request);
}

void Insets::draw_julia(float& bottom) {
    Formula formula = workspace_.scene().formula;
    const Complex<double> c = pointed_.value_or(workspace_.scene().view.centre.to_doubles());
    formula.julia = {Decimal{c.re}, Decimal{c.im}};
    const ui::Card card{"##julia", next_place(bottom)};
    julia_.update(formula, workspace_.scene().colouring.palette, pixel_extent());
    fill_card(julia_.texture(), "Julia set (J)", workspace_.scene().view.mirrored);
}

}  // namespace fathom
