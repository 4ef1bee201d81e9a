#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "render/base/task.hpp"
#include "render/math/decimal.hpp"
#include "render/reference/lifting/orbit_means.hpp"
#include "render/reference/strides/stride.hpp"

namespace fathom {

// One value of a reference orbit: mantissa · 2^exponent. The exponent is 0 while max(|re|, |im|) ≥ 2⁻³⁰⁰;
// below that the mantissa's larger part lies in [1, 2). Zero has the exponent `zero_exponent`.
struct OrbitPoint {
    Complex<double> mantissa;
    int exponent = 0;
};

struct OrbitRequest {
    DecimalComplex centre;   // C, or Z₀ in a Julia set
    WideReal radius;         // R: the orbit serves views about the centre of this radius, and all wider ones
    std::int64_t limit = 0;  // the last index that may be computed
    int threads = 1;         // at most; more than one is used only where it pays
    int power = 2;
    std::optional<DecimalComplex> julia;  // C
    // The limit bounds the work and memory, not the index: a stride counts as the few steps that it costs.
    bool limit_counts_work = false;
    bool ends_when_stalled = false;  // as if at its limit; see StallWatch
    bool strides = true;             // false only to check them against plain steps
    OrbitGpu gpu;
    std::optional<Stepping>
        stepping;  // of a deep orbit; the fastest, unless one is to be measured or checked
    // It may be made from an earlier orbit nearby, and is kept for later ones. Its last bits then depend on
    // them.
    bool inherits = false;
};

// Why the orbit stops at its last point, Z_P. D is dZ/dC, or dZ/dZ₀ in a Julia set, and ‖·‖ the larger of
// |re| and |im|.
enum class OrbitEnd : std::uint8_t {
    period,     // ‖Z_P‖ < 2R·‖D_P‖: some point of the view lands on zero; a nucleus, unless in a Julia set
    escape,     // |Z_P| > 4, or more where a Julia set is larger
    attracted,  // ∏|f′(Z)| has fallen below 2⁻⁸⁰: the centre is inside the set
    limit,
};

struct OrbitSummary {
    std::int64_t length = 0;  // P
    OrbitEnd end = OrbitEnd::limit;
    int precision_bits = 0;     // at the start, where it is highest
    WideReal nucleus_distance;  // |Z_P / D_P|
    // The least that the view shrinks to on its way. The critical orbit of a Julia set is computed for this.
    WideReal least_radius;
    std::int64_t moves = 0;  // steps and strides
    std::int64_t strides = 0;
    // D is a sum over the steps. This many bits of its largest term have cancelled by the end.
    int cancelled_bits = 0;
    SteppingTally stepping;
    std::int64_t reused_moves = 0;  // from a checkpoint, or by perturbing an earlier orbit
};

// Beyond this modulus an orbit is sure to escape, given |C|.
[[nodiscard]] inline double escape_bound(double c, int power) {
    return max(4.0, 2 * std::pow(c, 1.0 / power));
}

// A stride, and which of a batch's points it lands on.
struct Landing {
    std::size_t point = 0;
    Stride stride;
};

// Some consecutive values of an orbit. Each follows from the one before by a step, unless a stride lands on
// it.
template <class Point>
struct PointBatch {
    std::vector<Point> points;
    std::vector<Landing> landings;

    void clear() {
        points.clear();
        landings.clear();
    }
};

using OrbitBatch = PointBatch<OrbitPoint>;

// Receives the values from Z₀ to Z_P in order, a few thousand at a time, on the thread that called
// compute_orbit.
using OrbitSink = std::function<void(const OrbitBatch&)>;

class LevelSet;
class KeptOrbit;

// Iterates Z ← Z^power + C in as many bits as the request needs. Only in a Julia set can Z₀ be the last
// point. It keeps none of the orbit itself. Throws Cancelled within a few milliseconds of a stop.
OrbitSummary compute_orbit(const OrbitRequest& request, const OrbitSink& sink, const Task& task);

// The same with the levels of an earlier orbit, as far as they are valid. They are replaced by this one's.
// `kept` receives a deep orbit of Z² + C, if the request inherits.
OrbitSummary compute_orbit(const OrbitRequest& request, LevelSet& levels, const OrbitSink& sink,
                           const Task& task, std::shared_ptr<const KeptOrbit>* kept = nullptr);

// The same orbit from one that reaches it, at the cost of short numbers. Nothing if their precision runs out
// on the way, and what the sink has received is then of no use.
[[nodiscard]] std::optional<OrbitSummary> perturb_orbit(const OrbitRequest& request, const KeptOrbit& kept,
                                                        const OrbitSink& sink, const Task& task);

}  // namespace fathom
