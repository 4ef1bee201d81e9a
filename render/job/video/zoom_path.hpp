#pragma once

#include "render/frame/scene.hpp"

namespace fathom {

// How a video moves. It always ends on its scene as that is: at its zoom, rotation and palette offset.
struct Motion {
    static constexpr double max_seconds = 100'000;
    static constexpr double min_fps = 1;
    static constexpr double max_fps = 240;

    std::optional<double> seconds;  // by default, as long as the depth needs at an easy pace
    double fps = 60;
    std::optional<Decimal> from_zoom;  // by default, where the whole set shows
    double ease_seconds = 2;           // to get up to speed, and again to stop
    double spin_degrees = 0;           // over the whole video
    double drift_cycles = 0;           // of the palette, over the whole video
};

// What each frame of a zoom video shows.
class ZoomPath {
public:
    // Throws InputError if the video would have no frame, or would begin deeper than it ends.
    ZoomPath(Scene destination, const Motion& motion, Extent frame);

    [[nodiscard]] const Scene& destination() const { return destination_; }
    [[nodiscard]] int frame_count() const { return frame_count_; }

    // Depths are in doublings of the zoom since the first frame.
    [[nodiscard]] double final_depth() const { return final_depth_; }
    [[nodiscard]] double depth_of(int frame) const { return final_depth_ * eased(frame); }

    // The destination's view, at another depth.
    [[nodiscard]] View view_at(double depth) const;

    // What is added to the destination's rotation in this frame.
    [[nodiscard]] double spin_of(int frame) const { return spin_degrees_ * (eased(frame) - 1); }
    [[nodiscard]] Scene scene_of(int frame) const;

    // Differs between any two paths to one destination.
    [[nodiscard]] std::string description() const;

private:
    [[nodiscard]] double elapsed(int frame) const;  // 0 to 1
    [[nodiscard]] double eased(int frame) const;    // likewise

    Scene destination_;
    WideReal final_zoom_;
    double final_depth_ = 0;
    int frame_count_ = 0;
    double ramp_ = 0;  // the share of the time that each change of speed takes
    double spin_degrees_;
    double drift_cycles_;
};

}  // namespace fathom
