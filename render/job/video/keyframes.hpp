#pragma once

#include <map>

#include "render/frame/picture.hpp"
#include "render/job/video/film.hpp"

namespace fathom {

// The colours and iteration limits of a video, at every depth. They are surveyed at regular depths as those
// are needed, and eased between them: fitting each frame alone would flicker, and one fit cannot suit all
// depths. The last keyframe is the last frame, which so looks as a picture of the scene does.
class Keyframes {
public:
    explicit Keyframes(const Film& film);

    // `picture` is borrowed for any surveys.
    [[nodiscard]] CountScale scale_at(double depth, Picture& picture, const Task& task);
    [[nodiscard]] std::int64_t limit_at(double depth, Picture& picture, const Task& task);

    [[nodiscard]] double survey_ms() const { return survey_ms_; }

private:
    struct Key {
        std::int64_t limit = 0;
        CountScale scale;
    };

    // In keys, from 0 to `last_`.
    [[nodiscard]] double position_of(double depth) const;
    [[nodiscard]] const Key& key(double position, Picture& picture, const Task& task);

    const Film& film_;
    int last_;
    std::map<int, Key> keys_;
    double survey_ms_ = 0;
};

}  // namespace fathom
