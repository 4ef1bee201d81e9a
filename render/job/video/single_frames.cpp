#include "render/job/raster_renderer.hpp"
#include "render/job/video/frame_source.hpp"
#include "render/job/video/keyframes.hpp"

namespace fathom {
namespace {

class SingleFrames final : public FrameSource {
public:
    SingleFrames(const Film& film, Backend& backend, const Team& team)
        : film_{film}, keyframes_{film}, renderer_{backend, team} {}

    void render(int frame, Raster& raster, const Task& task) override {
        const Scene scene = film_.path.scene_of(frame);
        const double depth = film_.path.depth_of(frame);
        const std::int64_t limit = keyframes_.limit_at(depth, renderer_.picture(), task);
        const CountScale scale = keyframes_.scale_at(depth, renderer_.picture(), task);
        renderer_.render({film_.plan_for({scene.view, film_.size}), limit, film_.samples,
                          make_shading(scene.colouring, scale, limit, film_.size)},
                         raster, task);
    }

    [[nodiscard]] Effort effort() const override {
        Effort effort = renderer_.effort();
        effort.survey_ms += keyframes_.survey_ms();
        return effort;
    }

private:
    const Film& film_;
    Keyframes keyframes_;
    RasterRenderer renderer_;
};

}  // namespace

std::unique_ptr<FrameSource> single_frames(const Film& film, Backend& backend, const Team& team) {
    return std::make_unique<SingleFrames>(film, backend, team);
}

}  // namespace fathom
