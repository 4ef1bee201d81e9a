// One frame of the explorer, and then its stages in the same order.

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "app/window/explorer.hpp"
#include "app/window/imgui_host.hpp"
#include "render/base/limits.hpp"
#include "render/gl/context.hpp"
#include "render/scene/home.hpp"

namespace fathom {
namespace {

bool escape_pressed(std::span<const InputEvent> events) {
    return std::ranges::any_of(events, [](const InputEvent& event) {
        const auto* change = std::get_if<KeyChanged>(&event);
        return change != nullptr && change->down && change->chord.key == Key::escape;
    });
}

void tell_of_zoom_limit(Workspace& workspace) {
    const double exponent =
        log2(workspace.scene().view.zoom.to_wide()) * std::numbers::ln2 / std::numbers::ln10;
    for (const int limit : {limits::min_zoom_exponent, limits::max_zoom_exponent}) {
        if (std::abs(exponent - limit) < 1e-6)
            workspace.messages.show(fmt::format("The zoom stops at 1e{}", limit));
    }
}

}  // namespace

FrameRecord Explorer::frame(const Inspector& inspect) {
    FrameRecord record{.start = Clock::now()};
    advance_clock(record.start);
    viewport_.begin_frame();

    // Input becomes a new view, and the device starts on that while the panels are laid out.
    const std::vector<InputEvent> events = poll_window();
    const Captured captured = imgui_->begin_frame();
    place_picture();
    controls_.update(events, captured);
    update_model();
    move_view();
    bool new_request = viewport_.request(visible());

    // The panels may change the scene again.
    interface_->lay_out(escape_pressed(events), controls_.zoom_box());
    new_request = viewport_.request(visible()) || new_request;
    record_history();

    // Map the PBO, shade into it, unmap it and draw it; then the panels go on top.
    const bool new_picture = viewport_.draw(window_.framebuffer(), [&](LiveHold& live) {
        ImGuiHost::draw_frame();
        gl::finish();
        record.milliseconds = milliseconds_since(record.start);
        inspect_picture(live, inspect);
    });
    swap();

    new_request = keep_colour_scale() || new_request;
    account_for(record, new_request, new_picture);
    return record;
}

void Explorer::advance_clock(Clock::time_point now) {
    constexpr double longest_step_seconds = 0.1;  // however long a frame took, motion goes on by no more
    const double elapsed = std::chrono::duration<double>{now - last_frame_}.count();
    last_frame_ = now;
    workspace_.messages.age(elapsed);
    workspace_.frame_seconds =
        std::exchange(slept_, false) ? 1 / window_.refresh_rate() : std::min(elapsed, longest_step_seconds);
    workspace_.keep_awake = false;
}

std::vector<InputEvent> Explorer::poll_window() {
    constexpr int frames_after_input = 3;  // ImGui sizes and places what has just appeared over that many
    Window::poll();
    if (imgui_)
        imgui_->deliver_keys();
    if (window_.take_touched()) {
        frames_owed_ = frames_after_input;
        last_input_ = last_frame_;
    }
    if (const ImGuiHost::Scale scale = ImGuiHost::scale_of(window_); !imgui_ || imgui_->scale() != scale) {
        imgui_.reset();
        imgui_ = std::make_unique<ImGuiHost>(window_);
        interface_->apply_style(static_cast<float>(scale.content / scale.pixel_ratio));
    }
    return window_.take_events();
}

void Explorer::place_picture() {
    // A minimised window keeps its last size in the workspace, so nothing else need think of an empty one.
    if (!visible())
        return;
    const Region place = interface_->place_picture(window_.framebuffer());
    workspace_.request.size = place.extent;
    workspace_.picture_corner = {static_cast<double>(place.left), static_cast<double>(place.top)};

    Scene& scene = workspace_.scene();
    if (const std::optional<Extent> guess = std::exchange(framed_for_, std::nullopt);
        guess && scene.view == home_view(scene.formula, *guess))
        scene.view = home_view(scene.formula, place.extent);
}

void Explorer::update_model() {
    workspace_.dialogs.poll();
    workspace_.tasks.poll();
    workspace_.exports.poll();
    interface_->update();
    if (autosave_)
        autosave_->update();
}

void Explorer::move_view() {
    LiveRequest& request = workspace_.request;
    Navigator& navigator = workspace_.navigator;
    const std::optional<PixelPoint> aim = navigator.aim();
    request.scene.view = navigator.advance(request.scene.view, request.size, workspace_.frame_seconds);
    request.moving = navigator.moving() || workspace_.playing;

    const PixelPoint middle{request.size.width / 2.0, request.size.height / 2.0};
    request.focus =
        navigator.flying() || workspace_.playing ? middle : aim.value_or(workspace_.cursor.value_or(middle));
    if (aim)
        tell_of_zoom_limit(workspace_);
}

// Undo goes back to where the user rested, not to each frame of a gesture.
void Explorer::record_history() {
    if (!workspace_.navigator.moving() && !workspace_.playing && !controls_.pressed() &&
        !ImGui::IsAnyItemActive())
        workspace_.history.record(workspace_.scene());
}

void Explorer::inspect_picture(LiveHold& live, const Inspector& inspect) {
    const Extent presented = viewport_.picture_size();
    if (inspect)
        inspect(live, presented);
    if (workspace_.inspect_once && visible() && !presented.empty())
        std::exchange(workspace_.inspect_once, nullptr)(live, presented);
}

void Explorer::swap() {
    if (visible())
        window_.swap();
    window_.set_full_screen(workspace_.shown.full_screen);
}

// The scale that the finished picture was coloured with joins the scene, so that files and exports look the
// same.
bool Explorer::keep_colour_scale() {
    const std::optional<CountScale>& fitted = workspace_.status.scale;
    if (!fitted || workspace_.scene().scale_in_force())
        return false;
    workspace_.scene().keep_scale(*fitted);
    return true;
}

void Explorer::account_for(const FrameRecord& record, bool new_request, bool new_picture) {
    if (new_picture) {
        workspace_.frames.add(record);
        viewport_.note_frame_time(Milliseconds{record.milliseconds});
    }
    workspace_.frames.add(workspace_.status);
    // The panels were laid out before the picture came, so their figures need one more frame.
    if (new_request || new_picture || imgui_->fonts().lack_glyphs())
        frames_owed_ = std::max(frames_owed_, 1);
    settled_ = !workspace_.playing && !new_request && !new_picture && !workspace_.navigator.moving() &&
               !workspace_.tasks.busy() && workspace_.status.activity == Activity::idle;
}

}  // namespace fathom
