#include "app/model/places/dive.hpp"

#include <algorithm>

#include "app/model/places/dive_target.hpp"
#include "render/live/live_renderer.hpp"

namespace fathom {
namespace {

// The pilot looks at the picture after this many doublings or seconds, whichever come first.
constexpr double doublings_between_looks = 0.7;
constexpr double seconds_between_looks = 0.5;

}  // namespace

void Dive::start(unsigned seed) {
    // Any fixed limit would be outrun, and the picture would go black.
    if (workspace_.scene().iterations) {
        workspace_.scene().iterations.reset();
        workspace_.messages.show("The iteration limit is now automatic");
    }
    workspace_.navigator.stop();
    stop();
    pilot_.emplace(seed);
    random_.seed(seed);
    gestures_ = ++workspace_.gestures;
    formula_ = workspace_.scene().formula;
    seconds_to_look_ = 0;
}

void Dive::stop() {
    pilot_.reset();
    if (const auto task = scouting_.lock())
        task->cancel();
    workspace_.inspect_once = nullptr;
}

void Dive::update(double doublings_per_second) {
    if (!pilot_)
        return;
    if (workspace_.gestures != gestures_ || workspace_.navigator.flying() ||
        workspace_.scene().formula != formula_) {
        stop();
        return;
    }
    if (const std::optional<DecimalComplex> turn = pilot_->take_turn();
        turn && formula_.is_classic() && scouting_.expired())
        scout(*turn);
    seconds_to_look_ -= workspace_.frame_seconds;
    if (seconds_to_look_ <= 0) {
        workspace_.inspect_once = std::bind_front(&Dive::look, this);
        seconds_to_look_ = std::min(doublings_between_looks / doublings_per_second, seconds_between_looks);
    }
    const auto [towards, throttle] = pilot_->steer(workspace_.scene().view, workspace_.request.size);
    if (throttle != 0)
        workspace_.navigator.thrust(towards, throttle * doublings_per_second);
    workspace_.keep_awake = true;
}

void Dive::scout(const DecimalComplex& point) {
    const double whim = std::uniform_real_distribution<double>{0, 1}(random_);
    const auto work = [this, point, whim, view = workspace_.scene().view](const Task& task) {
        return [this, found = dive_target_near(point, view, whim, task)] {
            if (!found || !pilot_)
                return;
            // The dive has gone on meanwhile, and may have left the place behind.
            const Extent size = workspace_.request.size;
            const PixelPoint pixel = pixel_of(workspace_.scene().view, size, found->point);
            if (std::hypot(pixel.x - size.width / 2.0, pixel.y - size.height / 2.0) < size.height / 2.0)
                pilot_->follow(found->point, found->depth);
        };
    };
    scouting_ = workspace_.tasks.start("The autopilot's search failed", work);
}

void Dive::look(LiveHold& live, Extent size) {
    const Activity activity = workspace_.status.activity;
    const bool finished = activity >= Activity::antialiasing;
    pilot_.value().observe(
        {workspace_.scene().view, size, live.counts(Autopilot::stride_for(size)), finished});
}

}  // namespace fathom
