#include "app/window/viewport.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "render/base/errors.hpp"
#include "render/device/backend.hpp"

namespace fathom {
namespace {

// How long a frame waits for a changed view to be complete before it shows what there is.
constexpr Milliseconds cpu_patience{7};
constexpr Milliseconds longest_gpu_patience{3};
constexpr Milliseconds shortest_gpu_patience{1};

// Between those bounds it is what the rest of a frame leaves of this, which suits a display of 165 Hz.
constexpr Milliseconds gpu_frame_time{5.5};

}  // namespace

Viewport::Viewport(Workspace& workspace, const BackendChoice& choice, std::function<void()> wake)
    : workspace_{workspace}, threads_{choice.threads}, wake_{std::move(wake)} {
    OpenedBackend opened = open_backend_for_window(choice);
    std::string note;
    if (!opened.fallback_reason.empty())
        note = fmt::format("No GPU is in use: {}.", opened.fallback_reason);
    adopt(std::move(opened.backend), note);
}

Viewport::~Viewport() = default;

void Viewport::adopt(std::unique_ptr<Backend> backend, const std::string& note) {
    live_.reset();
    sink_.reset();
    backend_ = std::move(backend);
    sink_ = open_sink(*backend_);
    live_ = std::make_unique<LiveRenderer>(*backend_, wake_);
    workspace_.hardware = {backend_->device(), note, sink_->route().name, sink_->route().note};
    requested_ = {};
}

void Viewport::fall_back(const std::string& reason) {
    const std::string note =
        fmt::format("{} failed: {}. Going on with the CPU.", workspace_.hardware.device.name, reason);
    adopt(open_backend({.kind = BackendKind::cpu, .threads = threads_}).backend, note);
    workspace_.messages.show(note, Severity::error);
    workspace_.status = {.activity = Activity::iterating};
    wake_();
}

void Viewport::begin_frame() {
    // A moving view is about to be replaced, and is computed from nothing when it is.
    if (requested_.continuous && !requested_.moving)
        live_->recompute();
}

bool Viewport::request(bool visible) {
    LiveRequest wanted = workspace_.request;
    if (!visible)
        wanted.size = {};
    if (wanted == requested_)
        return false;
    requested_ = std::move(wanted);
    live_->request(requested_);
    return true;
}

bool Viewport::present(LiveHold& hold) {
    if (!hold.has_new_picture())
        return false;
    try {
        hold.present(*sink_);
        sink_->upload(picture_);
    } catch (const OutOfMemory& error) {
        workspace_.messages.show(fmt::format("The picture cannot be shown at this size: {}", error.what()),
                                 Severity::error);
        return false;
    }
    gl::Route route = sink_->route();
    workspace_.hardware.presentation = std::move(route.name);
    workspace_.hardware.presentation_note = std::move(route.note);
    return true;
}

Milliseconds Viewport::patience() const {
    return backend_->device().is_gpu()
               ? std::clamp(gpu_frame_time - rest_of_frame_, shortest_gpu_patience, longest_gpu_patience)
               : cpu_patience;
}

void Viewport::note_frame_time(Milliseconds time) {
    constexpr double weight = 0.5;
    rest_of_frame_ += weight * (std::min(time - waited_, gpu_frame_time) - rest_of_frame_);
}

bool Viewport::draw(Extent framebuffer, const std::function<void(LiveHold&)>& finish) {
    std::optional<LiveHold> hold;
    bool fresh = false;
    try {
        const auto started = Clock::now();
        hold.emplace(*live_, patience());
        waited_ = Clock::now() - started;
        fresh = !framebuffer.empty() && present(*hold);
        workspace_.status = live_->status();
    } catch (const DeviceError& error) {
        workspace_.status.device_failure = error.what();
    }
    if (const std::optional<std::string> failure = workspace_.status.device_failure) {
        hold.reset();
        fall_back(*failure);
        hold.emplace(*live_, Milliseconds{0});
    }
    const PixelPoint corner = workspace_.picture_corner;
    quad_.draw(picture_, {static_cast<int>(corner.x), static_cast<int>(corner.y), workspace_.request.size},
               framebuffer);
    finish(hold.value());
    return fresh;
}

Bitmap Viewport::snapshot(Extent size) const {
    Bitmap picture{size, std::vector<std::uint8_t>(4 * size.area())};
    if (!picture_.size().empty())
        picture_.download(size, picture.rgba.data());
    return picture;
}

}  // namespace fathom
