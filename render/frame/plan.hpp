#pragma once

#include "render/device/device.hpp"
#include "render/frame/method.hpp"
#include "render/frame/plan_summary.hpp"
#include "render/frame/reference.hpp"
#include "render/reference/series_approximation.hpp"
#include "render/scene/scene.hpp"

namespace fathom {

// The cheapest arithmetic that is right for one image on one kind of device. It is made once for the whole
// image, never for a tile, so that all tiles agree.
struct Plan {
    Formula formula;
    OrbitNeeds channels;
    Camera camera;
    Method method = Method::single;  // never automatic
    bool fast_doubles = true;
    bool too_coarse = false;                           // the method was forced, and cannot resolve the view
    std::shared_ptr<const Reference> reference;        // if the method is perturbed
    std::shared_ptr<const typed::BoundProgram> typed;  // if the formula is typed
    std::optional<Rung> rung;                          // if it is drawn by the optimisation ladder
    OrbitGpu orbit_gpu;
    double bits_lost = 0;  // by a typed formula's own arithmetic

    // The reference that the perturbed method needs, for that iteration limit or an automatic one.
    [[nodiscard]] ReferenceRequest reference_request(std::optional<std::int64_t> limit, int threads) const;

    // What direct iteration in doubles or float pairs asks of a series approximation. The search is left to
    // whoever makes the iterators: a moving view is planned several times a frame, and far less often drawn.
    [[nodiscard]] SeriesApproximationRequest series_approximation_request() const;
    [[nodiscard]] bool may_use_series_approximation() const;

    // The bits of mantissa to rely on in doubles, or in the float pairs that replace slow ones.
    [[nodiscard]] int wide_digits() const;

    // Whether the view does without a reference only by luck: float pairs resolve it after its series
    // approximation, or all of it is inside the set. A wider view may then need one.
    [[nodiscard]] bool is_direct_by_luck() const;

    // The same arithmetic and reference for another view, which they must serve.
    [[nodiscard]] Plan through(const Camera& other) const {
        Plan plan = *this;
        plan.camera = other;
        return plan;
    }

    // Whether a sample depends on more of the view than its own point, so that it cannot outlive a pan.
    [[nodiscard]] bool is_tied_to_view() const;

    [[nodiscard]] PlanSummary summary() const;
};

// A rounding is harmless once the orbit has stretched the tolerance far beyond it. This many bits of margin
// cover an orbit that contracts again afterwards; with ten, 2% of the counts of the view `dragon` were wrong.
inline constexpr int stretch_margin = 14;

[[nodiscard]] bool has_fast_doubles(Fp64 fp64, const DeviceInfo& device);

// Chooses the method, which takes no time. The reference is left to the caller.
[[nodiscard]] Plan choose_plan(const Scene& scene, const Camera& camera, const PlanOptions& options,
                               const DeviceInfo& device);

// A whole plan. `camera` says where to look, in place of the scene's view. The reference is computed unless
// `reuse` serves; one made for the deepest view of a zoom serves all the wider ones.
[[nodiscard]] Plan make_plan(const Scene& scene, const Camera& camera, const PlanOptions& options,
                             const DeviceInfo& device, const Task& task,
                             std::shared_ptr<const Reference> reuse = nullptr);

}  // namespace fathom
