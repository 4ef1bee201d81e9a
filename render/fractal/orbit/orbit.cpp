#include "render/fractal/orbit/orbit.hpp"

#include <algorithm>
#include <optional>

#include "render/fractal/orbit/fixed_orbit.hpp"

namespace fathom {
namespace {

constexpr int guard_bits = 58;

WideComplex widen(const OrbitPoint& z) {
    return {WideReal{z.mantissa.re, z.exponent}, WideReal{z.mantissa.im, z.exponent}};
}

}  // namespace

OrbitSummary compute_orbit(const OrbitRequest& request, const OrbitSink& sink, const Task& task) {
    const int depth = std::max(0, -request.radius.exponent);
    OrbitSummary summary{.precision_bits = depth + guard_bits};
    std::vector<OrbitPoint> batch{{{}, zero_exponent}};

    const WideComplex c{request.centre.re.to_wide(), request.centre.im.to_wide()};
    if (norm(c) > WideReal{16.0}) {
        batch.push_back({{c.re.narrow(), c.im.narrow()}});
        sink(batch);
        return {1, OrbitEnd::escape, summary.precision_bits, modulus(c)};
    }

    FixedOrbit orbit{request.centre.re.to_big(summary.precision_bits + 8),
                     request.centre.im.to_big(summary.precision_bits + 8), summary.precision_bits};
    const WideComplex one{WideReal{1.0}, {}};
    WideComplex z;
    WideComplex derivative;
    WideReal contraction{1.0};
    std::optional<OrbitEnd> end;
    while (!end) {
        if (summary.length % std::max(1, 1'000'000 / (depth + 1000) / (depth / 1000 + 1)) == 0)
            task.checkpoint("Reference orbit",
                            std::clamp(max_norm(derivative).exponent / (depth + 1.0), 0.0, 1.0));
        derivative = multiply_add(z + z, derivative, one);
        orbit.step(summary.precision_bits - std::clamp(max_norm(derivative).exponent, 0, depth));
        batch.push_back(orbit.point());
        z = widen(batch.back());
        contraction = contraction * scale(norm(z), 2);
        ++summary.length;
        if (norm(z) > WideReal{16.0})
            end = OrbitEnd::escape;
        else if (max_norm(z) < scale(request.radius * max_norm(derivative), 1))
            end = OrbitEnd::period;
        else if (contraction.exponent < -160)
            end = OrbitEnd::attracted;
        else if (summary.length >= request.limit)
            end = OrbitEnd::limit;
        if (end || batch.size() == 2048) {
            sink(batch);
            batch.clear();
        }
    }
    summary.end = *end;
    summary.nucleus_distance = modulus(z) / modulus(derivative);
    return summary;
}

}  // namespace fathom
