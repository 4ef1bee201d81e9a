#include "render/job/video/keyframes.hpp"
#include "render/job/subtask.hpp"

#include <algorithm>

namespace fathom {
namespace {

constexpr double doublings_between_keys = 1;
constexpr int fewest_frames_between_keys = 4;

int last_key(const ZoomPath& path) {
    const auto by_depth = static_cast<int>(std::ceil(path.final_depth() / doublings_between_keys));
    return std::min(by_depth,
                    (path.frame_count() + fewest_frames_between_keys - 1) / fewest_frames_between_keys);
}

}  // namespace

Keyframes::Keyframes(const Film& film) : film_{film}, last_{last_key(film.path)} {}

CountScale Keyframes::scale_at(double depth, Picture& picture, const Task& task) {
    const double position = position_of(depth);
    const CountScale& before = key(std::floor(position), picture, task).scale;
    return mix(before, key(std::ceil(position), picture, task).scale, position - std::floor(position));
}

std::int64_t Keyframes::limit_at(double depth, Picture& picture, const Task& task) {
    if (const std::optional<std::int64_t> given = film_.path.destination().iterations)
        return *given;
    const double position = position_of(depth);
    const std::int64_t before = key(std::floor(position), picture, task).limit;
    return std::max(before, key(std::ceil(position), picture, task).limit);
}

double Keyframes::position_of(double depth) const {
    return last_ == 0 ? 0 : std::clamp(depth / film_.path.final_depth(), 0.0, 1.0) * last_;
}

const Keyframes::Key& Keyframes::key(double position, Picture& picture, const Task& task) {
    const auto number = static_cast<int>(position);
    if (const auto found = keys_.find(number); found != keys_.end())
        return found->second;

    const auto started = Clock::now();
    const double depth = film_.path.final_depth() * (number == last_ ? 1 : position / last_);
    const Plan plan = film_.plan_for({film_.path.view_at(depth), film_.size});
    const Survey found = survey(picture, plan, film_.path.destination().iterations, subtask(task, 0, 0));
    survey_ms_ += milliseconds_since(started);
    return keys_[number] = {found.limit, fit_count_scale(found.statistics)};
}

}  // namespace fathom
