#include "render/job/video/film.hpp"

#include "render/frame/passes/exponential_map.hpp"

namespace fathom {

Plan Film::plan_for(const Lens& lens) const {
    const PlanOptions options{.fp64 = last_plan.fast_doubles ? Fp64::fast : Fp64::slow};
    Plan plan = choose_plan(path.destination(), lens, options, DeviceInfo{});
    // The map's innermost samples are finer than any pixel; what is right for the last frame is enough for
    // them.
    if (plan.method == Method::perturbed) {
        plan.method = last_plan.method;
        plan.reference = last_plan.reference;
    }
    return plan;
}

Technique Film::cheaper_technique(const DeviceInfo& device) const {
    const MapLayout layout = map_layout();
    const double frame_samples = static_cast<double>(size.area()) * samples * path.frame_count();
    const std::size_t sample_bytes =
        sizeof(Sample) + sizeof(MapColour) + (last_plan.channels.any() ? sizeof(Detail) : 0);
    const bool fits = layout.resident_samples() * static_cast<double>(sample_bytes) <
                      static_cast<double>(device.memory_bytes) / 2;
    return fits && layout.total_samples() < frame_samples ? Technique::map : Technique::frames;
}

}  // namespace fathom
