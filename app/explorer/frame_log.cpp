#include "app/explorer/frame_log.hpp"

#include <algorithm>
#include <cmath>

namespace fathom {
double percentile(std::vector<double> values, double share) {
    if (values.empty())
        return 0;
    const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(values.size())));
    const auto chosen = values.begin() + std::clamp<std::ptrdiff_t>(rank, 1, std::ssize(values)) - 1;
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

void FrameLog::add(FrameRecord frame) {
    append_rolling(frames_, frame);
    ++total_frames_;

    constexpr Milliseconds span{1000};
    constexpr Milliseconds pause{300};  // a longer gap between frames was idleness, not slowness
    std::size_t first = frames_.size() - 1;
    while (first > 0 && frame.start - frames_[first].start < span &&
           frames_[first].start - frames_[first - 1].start <
               pause + Milliseconds{frames_[first - 1].milliseconds})
        --first;
    const std::chrono::duration<double> elapsed = frame.start - frames_[first].start;
    if (elapsed.count() > 0)
        frames_per_second_ = static_cast<double>(frames_.size() - 1 - first) / elapsed.count();
}

void FrameLog::add(const LiveStatus& status) {
    if (status.frames_timed != frames_timed_)
        append_rolling(stages_, status.frame);
    frames_timed_ = status.frames_timed;
}

double FrameLog::frame_milliseconds(double share) const {
    std::vector<double> times(frames_.size());
    std::ranges::transform(frames_, times.begin(), &FrameRecord::milliseconds);
    return percentile(std::move(times), share);
}

}  // namespace fathom
