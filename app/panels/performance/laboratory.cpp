#include "app/panels/performance/laboratory.hpp"

#include <atomic>
#include <utility>

#include "app/panels/widgets.hpp"
#include "cuda/open_backend.hpp"
#include "render/frame/backend.hpp"

namespace fathom {
namespace {

// The status is a frame behind the request, so one idle frame does not show that the device is free.
constexpr int quiet_frames_needed = 3;

constexpr Milliseconds progress_interval{100};

}  // namespace

// What the two threads share.
struct Laboratory::Run {
    std::stop_source stop;
    std::atomic<double> progress = 0;
};

void Laboratory::queue(std::string title, std::function<Experiment()> prepare) {
    cancel();
    title_ = std::move(title);
    prepare_ = std::move(prepare);

    quiet_frames_ = 0;
    workspace_.keep_awake = true;
}

void Laboratory::cancel() {
    stop_run();
    prepare_ = nullptr;
    if (std::exchange(was_continuous_, false))
        workspace_.request.continuous = true;
}

void Laboratory::stop_run() {
    if (run_)
        std::exchange(run_, nullptr)->stop.request_stop();
}

void Laboratory::update() {
    if (!busy())
        return;
    if (std::exchange(workspace_.request.continuous, false)) {
        was_continuous_ = true;
        quiet_frames_ = 0;
    }
    if (workspace_.status.activity != Activity::idle || workspace_.request.moving) {
        stop_run();
        quiet_frames_ = 0;
    } else if (!run_) {
        workspace_.keep_awake = true;
        if (++quiet_frames_ >= quiet_frames_needed)
            start();
    }
}

void Laboratory::start() {
    const DeviceInfo& device = workspace_.hardware.device;
    const BackendChoice choice = device.is_gpu()
                                     ? BackendChoice{BackendKind::cuda, device.index}
                                     : BackendChoice{.kind = BackendKind::cpu, .threads = device.processors};
    run_ = std::make_shared<Run>();
    const auto work = [this, choice, run = run_, experiment = prepare_(),
                       wake = workspace_.wake](const std::stop_token& closing) -> Errands::Sequel {
        const std::stop_callback stop_on_closing{closing, [&run] { run->stop.request_stop(); }};
        Clock::time_point next_wake;
        const auto report = [&](std::string_view /*stage*/, double fraction) {
            run->progress = fraction;
            if (Clock::now() >= next_wake) {
                next_wake = from_now(progress_interval);
                wake();
            }
        };
        Errands::Sequel sequel;
        try {
            sequel = experiment(*open_backend(choice).backend, {run->stop.get_token(), report});
        } catch (...) {
            sequel = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        // What a stopped run comes to, even a failure, is of no interest.
        return [this, run, sequel] {
            if (run == run_) {
                cancel();
                sequel();
            }
        };
    };
    workspace_.errands.start(title_ + " failed", work);
}

void Laboratory::draw_progress() {
    ui::progress(run_ ? title_ : "Waiting for the picture", run_ ? run_->progress.load() : 0);
    if (ui::button("Cancel", {}, ui::shared_width(1)))
        cancel();
}

}  // namespace fathom
