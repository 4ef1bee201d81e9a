#include "render/frame/tuning/tune.hpp"

#include "render/frame/tuning/names.hpp"
#include "render/frame/tuning/trial_view.hpp"

namespace fathom {

Tuning tune_scene(Backend& backend, const Scene& scene, Extent size, const PlanOptions& options,
                  const LaunchConfig& start, const Task& task) {
    // The first run sizes the trials, so it must not be made with a silly launch.
    const LaunchConfig usual{.cpu_threads = start.cpu_threads, .cpu_simd = start.cpu_simd};
    const Plan plan = make_plan(scene, {scene.view, size}, options, backend.device(), task);
    TrialView view{backend, plan, scene.iterations, usual, task};
    return {kernel_name(plan), view.size(), tune_launch(usual, view.runner(), task)};
}

}  // namespace fathom
