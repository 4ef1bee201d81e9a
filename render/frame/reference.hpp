#pragma once

#include <memory>
#include <string>
#include <variant>

#include "render/reference/orbit/orbit.hpp"
#include "render/reference/skip/skip_table.hpp"
#include "render/reference/typed/tables.hpp"
#include "render/scene/camera.hpp"
#include "render/scene/formula.hpp"

namespace fathom {

// What a reference is computed for. The colouring is no part of it.
struct ReferenceRequest {
    Formula formula;
    DecimalComplex point;
    WideReal radius;  // of the smallest view that it must serve
    std::int64_t limit = 0;
    int threads = 0;     // 0: all
    WideReal tolerance;  // of that view. Only a folded formula needs it, whose views are often skewed
    // For an automatic limit. `limit` then bounds the orbit's work and memory, and strides may take it
    // further.
    bool automatic = false;
    bool strides = true;  // see OrbitRequest

    // Only for a typed formula, whose tables are in doubles or in float pairs.
    std::shared_ptr<const typed::BoundProgram> typed;
    bool fast_doubles = true;

    // See OrbitRequest. The window's references inherit; exports' do not, so that their pixels do not depend
    // on what was shown before.
    OrbitGpu gpu;
    std::optional<Stepping> stepping;
    bool inherits = false;
};

// What one reference leaves for the next. It saves time, and changes the result by no more than rounding
// does.
struct Heritage {
    std::shared_ptr<const LevelSet> levels;  // of its strides
    std::shared_ptr<const KeptOrbit> orbit;
};

// The request for a view, whose point is the view's centre or close to it.
[[nodiscard]] ReferenceRequest reference_request_for(const Formula& formula, const Camera& camera,
                                                     std::int64_t limit, int threads);

// A reference orbit and its skip table, in host memory. It never changes, and is shared by every tile,
// device, frame and colouring that it serves.
struct Reference {
    struct Facts {
        OrbitSummary orbit;
        double orbit_ms = 0;
        double table_ms = 0;     // beyond the orbit's time, most of which it shares
        std::int64_t limit = 0;  // that the orbit has reached, which strides can take past the request's
    };

    ReferenceRequest request;
    Facts facts;
    std::variant<SkipTable<SeriesSkip>, SkipTable<LinearSkip>, typed::ReferenceTables> table;
    Heritage heritage;

    [[nodiscard]] std::size_t bytes() const;

    // The highest iteration limit that it serves, if the orbit ends at its own.
    [[nodiscard]] std::int64_t highest_limit() const { return facts.limit > 0 ? facts.limit : request.limit; }

    // How far this is from what `needed` would give, as a factor by which samples' rounding errors grow. It
    // is infinite if the formula differs or the orbit stops short of the limit.
    [[nodiscard]] double strain(const ReferenceRequest& needed) const;

    // Whether this is as good as a reference computed for `needed`.
    [[nodiscard]] bool serves(const ReferenceRequest& needed) const { return strain(needed) <= 2; }
};

// It comes from the disk cache if it is there. Throws Cancelled, or OutOfMemory for an orbit that is too long
// to keep.
[[nodiscard]] std::shared_ptr<const Reference>
compute_reference(const ReferenceRequest& request, const Task& task, const Heritage& heritage = {});

// For the cache, or another process of the same program. The reader must know the formula already.
[[nodiscard]] std::string to_bytes(const Reference& reference);
[[nodiscard]] std::shared_ptr<Reference> reference_from_bytes(std::string bytes, const Formula& formula);

}  // namespace fathom
