#include "render/job/video/zoom_path.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "render/base/errors.hpp"

namespace fathom {
namespace {

constexpr double easy_doublings_per_second = 1.25;
constexpr double shortest_default_seconds = 5;

// The zoom at which a frame about the scene's centre holds the whole set, however it is turned.
WideReal whole_set_zoom(const Scene& scene, Extent frame) {
    const double re = scene.view.centre.re.to_double();
    const double im = scene.view.centre.im.to_double();
    const double reach = scene.formula.is_classic() ? std::hypot(re + 0.5, im) + 1.5 : std::hypot(re, im) + 2;
    const double narrowness = std::min(1.0, static_cast<double>(frame.width) / frame.height);
    return WideReal{2 * narrowness / reach};
}

// The distance covered by time t while the speed rises as 3t² − 2t³, which starts and ends without a jolt.
double distance_while_speeding_up(double t) {
    return t * t * t * (1 - t / 2);
}

}  // namespace

ZoomPath::ZoomPath(Scene destination, const Motion& motion, Extent frame)
    : destination_{std::move(destination)}, final_zoom_{destination_.view.zoom.to_wide()},
      spin_degrees_{motion.spin_degrees}, drift_cycles_{motion.drift_cycles} {
    if (motion.from_zoom && *motion.from_zoom > destination_.view.zoom)
        throw InputError{"the video would begin at a higher zoom than the scene's, where it ends"};
    const WideReal first_zoom =
        motion.from_zoom ? motion.from_zoom->to_wide() : whole_set_zoom(destination_, frame);
    final_depth_ = std::max(log2(final_zoom_ / first_zoom), 0.0);

    const double seconds = motion.seconds.value_or(std::clamp(
        std::round(final_depth_ / easy_doublings_per_second), shortest_default_seconds, Motion::max_seconds));
    frame_count_ = static_cast<int>(std::lround(seconds * motion.fps));
    if (frame_count_ < 1)
        throw InputError{
            fmt::format("{} seconds at {} frames a second is no frame at all", seconds, motion.fps)};
    ramp_ = std::min(motion.ease_seconds / seconds, 0.5);
}

View ZoomPath::view_at(double depth) const {
    constexpr std::size_t digits = 15;
    View view = destination_.view;
    if (depth != final_depth_)
        view.zoom = Decimal{final_zoom_ * wide_exp2(depth - final_depth_), digits};
    return view;
}

Scene ZoomPath::scene_of(int frame) const {
    Scene scene = destination_;
    scene.view = view_at(depth_of(frame));
    if (const double spin = spin_of(frame); spin != 0)
        scene.view.rotate = std::remainder(scene.view.rotate + spin, 360.0);
    if (const double drift = drift_cycles_ * (elapsed(frame) - 1); drift != 0) {
        const double offset = scene.colouring.offset + drift;
        scene.colouring.offset = offset - std::floor(offset);
    }
    return scene;
}

std::string ZoomPath::description() const {
    return fmt::format("frames={} depth={:.9f} ramp={:.9f} spin={} drift={}", frame_count_, final_depth_,
                       ramp_, spin_degrees_, drift_cycles_);
}

double ZoomPath::elapsed(int frame) const {
    return frame_count_ > 1 ? static_cast<double>(frame) / (frame_count_ - 1) : 1;
}

// At a top speed of 1, each ramp covers half its own length, and the whole way comes to 1 − ramp.
double ZoomPath::eased(int frame) const {
    const double t = elapsed(frame);
    const double from_end = std::min(t, 1 - t);
    const double distance =
        from_end < ramp_ ? ramp_ * distance_while_speeding_up(from_end / ramp_) : from_end - ramp_ / 2;
    const double share = distance / (1 - ramp_);
    return t <= 0.5 ? share : 1 - share;
}

}  // namespace fathom
