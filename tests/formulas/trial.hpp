#pragma once

// Renders small pictures of any formula, and finds places that are worth rendering.

#include "render/frame/method.hpp"
#include "render/frame/plan_summary.hpp"
#include "render/frame/work.hpp"
#include "render/fractal/sample.hpp"
#include "tests/support/oracle.hpp"

namespace fathom::trial {

struct Options {
    Fp64 fp64 = Fp64::fast;
    Method method = Method::automatic;
    Channels channels;
    bool on_gpu = false;
    bool simd = true;
};

struct Result {
    std::vector<std::int64_t> counts;
    std::vector<Sample> samples;
    std::vector<Detail> details;
    PlanSummary plan;
    Work work;
};

[[nodiscard]] bool has_gpu();
[[nodiscard]] Result render(const oracle::Subject& subject, const Options& options = {});

// A view of the boundary at a zoom of 10^depth, reached by zooming in on filaments that `seed` picks.
[[nodiscard]] View descend(const Formula& formula, double depth, unsigned seed);
[[nodiscard]] View descend(const Formula& formula, View from, double depth, unsigned seed);

// The nucleus of a minibrot in or near `view`, to `bits` bits, unless Newton's method fails to find one.
[[nodiscard]] std::optional<DecimalComplex> nucleus_near(const Formula& formula, const View& view, int bits);

// `formula`'s Julia set for a c close to the boundary of its set.
[[nodiscard]] Formula julia_of(Formula formula, unsigned seed);

// A small picture of `view`, with a limit that lets most of the pixels escape that ever will.
[[nodiscard]] oracle::Subject subject_of(const Formula& formula, const View& view);

}  // namespace fathom::trial
