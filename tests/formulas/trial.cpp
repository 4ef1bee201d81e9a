#include "tests/formulas/trial.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <stdexcept>

#include "cuda/open_backend.hpp"
#include "render/fractal/general/families.hpp"
#include "render/fractal/general/orbits.hpp"
#include "render/frame/picture.hpp"

namespace fathom::trial {
namespace {

Backend& backend(bool on_gpu) {
    static const auto cpu = open_backend({.kind = BackendKind::cpu, .threads = 1}).backend;
    if (!on_gpu)
        return *cpu;
    static const auto gpu = open_backend({.kind = BackendKind::cuda}).backend;
    return *gpu;
}

// The pixels that escaped, the latest last.
std::vector<int> by_count(const std::vector<std::int64_t>& counts) {
    std::vector<int> pixels(counts.size());
    std::iota(pixels.begin(), pixels.end(), 0);
    std::erase_if(pixels, [&](int pixel) { return counts[pixel] < 0; });
    std::ranges::stable_sort(pixels, {}, [&](int pixel) { return counts[pixel]; });
    return pixels;
}

}  // namespace

bool has_gpu() {
    return !list_gpus().devices.empty();
}

Result render(const oracle::Subject& subject, const Options& options) {
    const Channels& channels = options.channels;
    const Scene scene{subject.view,
                      subject.formula,
                      subject.limit,
                      {.outline = channels.distance ? 1.0 : 0.0, .texture = channels.texture, .interior = channels.interior}};
    Backend& device = backend(options.on_gpu);
    const Plan plan = make_plan(scene, {subject.view, subject.image}, {options.fp64, options.method, 1}, device.device(), {});
    Picture picture{device, {.cpu_simd = options.simd}};
    const Work work = picture.render(plan, {.extent = subject.image}, subject.limit, 1, {}).work;
    return {picture.counts(), picture.samples(), picture.details(), plan.summary(), work};
}

View descend(const Formula& formula, double depth, unsigned seed) {
    return descend(formula, home_view(formula), depth, seed);
}

View descend(const Formula& formula, View from, double depth, unsigned seed) {
    constexpr Extent image{10, 10};
    constexpr double log2_of_ten = 3.321928;
    std::mt19937 random{seed};
    std::vector<oracle::Subject> path{{formula, std::move(from), image, 3000}};
    for (int dead_ends = 0; dead_ends < 200;) {
        oracle::Subject step = path.back();
        const std::vector<std::int64_t> counts = render(step).counts;
        const std::vector<int> pixels = by_count(counts);
        // A folded formula has summits of the count that are nowhere near its set.
        const bool lively = pixels.size() > 50 && counts[pixels[pixels.size() - 5]] > counts[pixels[5]] + 3;
        if (!lively && path.size() > 1) {
            path.resize(path.size() - std::min<std::size_t>(1 + random() % (2 + dead_ends / 4), path.size() - 1));
            ++dead_ends;
            continue;
        }
        if (log2(step.view.zoom.to_wide()) >= depth * log2_of_ten)
            return step.view;
        if (pixels.size() < 10)
            break;
        const int chosen = pixels[pixels.size() - 1 - random() % 10];
        const int row = chosen / image.width;
        step.limit = 100 + 2 * counts[chosen];
        step.view.centre = point_at(step.view, image, {chosen % image.width + 0.5, row + 0.5});
        step.view = zoomed(step.view, image, {image.width / 2.0, image.height / 2.0}, 2);
        path.push_back(step);
    }
    throw std::runtime_error{"the descent lost the boundary"};
}

std::optional<DecimalComplex> nucleus_near(const Formula& formula, const View& view, int bits) {
    general::OrbitsRequest request{.formula = formula,
                                   .anchor = view.centre,
                                   .reach = {{1, 0, 0, 1}, 4 - view.zoom.to_wide().exponent},
                                   .tolerance = WideReal{1.0, -bits},
                                   .limit = 5000,
                                   .most_points = 10'000};
    const OrbitSummary first = general::compute_orbits(request, {}).summary;
    if (first.end != OrbitEnd::period)
        return std::nullopt;
    request.limit = first.length;
    request.reach.exponent = -bits;
    for (int step = 0; step < 30; ++step) {
        const general::Orbits orbits = general::compute_orbits(request, {});
        if (orbits.summary.end == OrbitEnd::period || orbits.summary.end == OrbitEnd::attracted)
            return request.anchor;
        if (orbits.summary.end == OrbitEnd::escape)
            break;
        const general::Point<double>& miss = orbits.points.back();
        const Complex<double> move = inverse(orbits.slope.mantissa) * miss.in_units(miss.size());
        const int exponent = miss.size() - orbits.slope.exponent - bits;
        if (!std::isfinite(norm(move)))
            break;
        request.anchor = {request.anchor.re - Decimal{WideReal{move.re, exponent}, 17},
                          request.anchor.im - Decimal{WideReal{move.im, exponent}, 17}};
    }
    return std::nullopt;
}

Formula julia_of(Formula formula, unsigned seed) {
    formula.julia = descend(formula, 1.5, seed).centre;
    return formula;
}

oracle::Subject subject_of(const Formula& formula, const View& view) {
    oracle::Subject subject{formula, view, {16, 9}, 20'000};
    std::vector<std::int64_t> counts = render(subject).counts;
    std::erase(counts, -1);
    std::ranges::sort(counts);
    subject.limit = counts.empty() ? 1000 : 500 + 4 * counts[counts.size() / 2];
    return subject;
}

}  // namespace fathom::trial
