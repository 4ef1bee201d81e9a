#include "render/frame/auto_limit.hpp"

#include <algorithm>
#include <bit>

#include "render/base/limits.hpp"
#include "render/formula/program.hpp"
#include "render/scene/families.hpp"

namespace fathom {
namespace {

constexpr std::int64_t lowest_limit = 1024;

// The bounds on work, in steps for one sample. A picture is taken as far as the first without any sign that
// more will escape, and as far as the second with one. The fewer its undecided samples are, the further they
// may go.
constexpr double cheap_steps = 0x1p17;
constexpr double usual_steps = 0x1p24;
constexpr double most_steps = 0x1p30;
constexpr double steps_for_all = 0x1p35;

// Probes and the critical orbit get this, times the share of the picture that is at stake.
constexpr double most_probe_steps = 0x1p26;
constexpr double most_critical_steps = 0x1p27;

// They get this much less where samples may stay bounded without ever settling on a cycle, as in bounded
// chaos or a Siegel disc, for then they are likely to use it all.
constexpr double thrift_with_a_picture = 128;
constexpr double thrift_without = 8;

// A dust of chaotic samples escapes at every limit, so this many more may be left to do so, and the
// picture gets this much less work.
constexpr double leniency_with_chaos = 32;
constexpr double thrift_with_chaos = 4;

// Less than this share is the fringe of a boundary, or a line of pixels along an axis, and no region.
constexpr double fringe_share = 0.002;

// At least the number of samples that escaped after `count`.
double escapes_after(std::int64_t count, const Statistics& statistics) {
    if (count >= statistics.highest)
        return 0;
    const int first =
        Statistics::bin_of(static_cast<float>(std::max<std::int64_t>(count - statistics.lowest, 0)));
    double escapes = 0;
    for (int bin = first; bin < Statistics::bins; ++bin)
        escapes += statistics.histogram[bin];
    return escapes;
}

bool is_blank(const Statistics& statistics) {
    return statistics.undecided > 10 * statistics.escaped;
}

bool is_mostly_undecided(const Statistics& statistics) {
    return statistics.undecided_share() >= 0.5 || is_blank(statistics);
}

// A precise iterator's steps are many times as dear, and their number can leap from one limit to the next.
bool is_mostly_precise(const AutoLimit::Evidence& picture) {
    return 2 * picture.work.promoted > picture.statistics.finished();
}

// Only a map that is not holomorphic can be chaotic on a whole region.
bool may_be_chaotic(const Formula& formula) {
    const Program* const program = formula.program();
    return program == nullptr
               ? rule_of(formula).folds()
               : program->uses(Op::fold) || (program->uses(Op::real) && program->uses(Op::imag));
}

AutoLimit::Verdict given_up(const Statistics& picture) {
    using Finding = AutoLimit::Finding;
    return {picture.undecided_share() > fringe_share ? Finding::work_bound : Finding::settled};
}

}  // namespace

double AutoLimit::Evidence::steps_to(std::int64_t count) const {
    return static_cast<double>(count) *
           (work.iterations > 0 ? std::min(static_cast<double>(work.steps) / work.iterations, 1.0) : 1);
}

AutoLimit::AutoLimit(const Plan& plan, LimitCare care)
    : care_{care}, chaotic_{may_be_chaotic(plan.formula)}, typed_{plan.formula.typed.has_value()},
      first_{lowest_limit}, highest_{limits::max_iterations} {
    if (!plan.reference)
        return;
    // One that was cut short says nothing of the counts, and nor does one made for a far deeper view.
    const std::int64_t length = plan.reference->facts.orbit.length;
    if (plan.reference->facts.orbit.end == OrbitEnd::limit) {
        highest_ = plan.reference->highest_limit();
        first_ = std::min(first_, highest_);
    } else if (plan.camera.radius() < scale(plan.reference->request.radius, 2)) {
        first_ =
            std::max(first_, static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(length))));
    }
}

double AutoLimit::allowed(const Statistics& picture) const {
    return (chaotic_ ? leniency_with_chaos : 1) * care_.share * static_cast<double>(picture.finished());
}

std::int64_t AutoLimit::relaxed(std::int64_t limit, const Statistics& statistics) const {
    const bool ample =
        statistics.escaped > 0 && escapes_after(limit / growth / growth, statistics) <= allowed(statistics);
    return std::clamp(ample ? limit / growth : limit, first_, highest_);
}

AutoLimit::Verdict AutoLimit::go_on(Finding finding, const Evidence& picture, std::int64_t limit) const {
    const Statistics& statistics = picture.statistics;
    const double bound =
        std::clamp(steps_for_all / static_cast<double>(statistics.undecided), usual_steps, most_steps) *
        std::max(care_.patience, 1.0) / (chaotic_ && !is_blank(statistics) ? thrift_with_chaos : 1);
    if (limit / growth >= highest_ || picture.steps_to(limit) > bound)
        return given_up(statistics);
    return {finding, std::min(limit, highest_)};
}

AutoLimit::Verdict AutoLimit::judge(const Evidence& picture) const {
    const Statistics& statistics = picture.statistics;
    if (statistics.undecided_share() <= care_.share)
        return {Finding::settled};
    const std::int64_t next = growth * picture.limit;
    const double late_escapes = escapes_after(picture.limit / growth, statistics);
    const bool is_cheap =
        picture.steps_to(next) <= cheap_steps && (care_.patience == 0 || !is_mostly_precise(picture));
    if (std::min(late_escapes, static_cast<double>(statistics.undecided)) > allowed(statistics) ||
        (is_mostly_undecided(statistics) && is_cheap))
        return go_on(Finding::too_low, picture, next);
    return care_.patience > 0 ? go_on(Finding::doubtful, picture, next) : Verdict{Finding::settled};
}

std::int64_t AutoLimit::critical_steps(const Statistics& picture) {
    return static_cast<std::int64_t>(most_critical_steps * picture.undecided_share());
}

double AutoLimit::probe_steps(const Statistics& picture, CriticalFate critical) const {
    double steps = care_.patience * most_probe_steps * picture.undecided_share();
    if ((chaotic_ && !critical.lingers) || critical.bounded)
        steps /= is_mostly_undecided(picture) ? thrift_without : thrift_with_a_picture;
    else if (typed_)
        steps /= thrift_without;
    // A Julia set whose critical orbit escapes has no inside: its samples linger where that orbit does.
    return std::max(steps, static_cast<double>(growth * growth * critical.escape_count));
}

AutoLimit::Verdict AutoLimit::judge(const Evidence& picture, const Evidence& probes,
                                    CriticalFate critical) const {
    const Statistics& whole = picture.statistics;
    const Statistics& few = probes.statistics;
    const double weight =
        static_cast<double>(whole.undecided) / static_cast<double>(std::max<std::int64_t>(few.finished(), 1));

    // One or two among the probes may be a matter of luck.
    const double escapes = escapes_after(probes.limit / growth, few);
    const bool enough_escape = escapes * weight > allowed(whole) && escapes >= (weight > 1 ? 3 : 1);
    const bool region_yields = whole.undecided_share() > fringe_share && 2 * few.undecided < few.finished() &&
                               (few.escaped > few.interior || probes.steps_to(probes.limit) <= cheap_steps);
    if (enough_escape || region_yields)
        return go_on(Finding::too_low, {picture.limit, whole, probes.work}, probes.limit);

    const std::int64_t next = growth * probes.limit;
    if (static_cast<double>(few.undecided) * weight <= care_.share * static_cast<double>(whole.finished()) ||
        probes.steps_to(next) > probe_steps(whole, critical))
        return given_up(whole);
    return go_on(Finding::doubtful, {picture.limit, whole, probes.work}, next);
}

}  // namespace fathom
