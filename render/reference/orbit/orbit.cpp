#include "render/reference/orbit/orbit.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "render/base/limits.hpp"
#include "render/reference/orbit/move_sources.hpp"
#include "render/reference/orbit/stall_watch.hpp"

namespace fathom {
namespace {

constexpr std::size_t batch_size = 2048;

// A stride takes about as much time and memory as this many steps.
constexpr std::int64_t steps_per_stride = 8;

double escape_bound(const OrbitRequest& request) {
    return fathom::escape_bound(request.julia ? modulus(displacement({}, *request.julia)).narrow() : 0,
                                request.power);
}

// Watches an orbit for the first reason to stop.
class EndWatch {
public:
    explicit EndWatch(const OrbitRequest& request)
        : request_{request}, escape_norm_{escape_bound(request) * escape_bound(request)} {}

    [[nodiscard]] std::optional<OrbitEnd> look_at(const TaperedOrbit& orbit, const Stride* stride) {
        const double size = unfused_norm(orbit.point().mantissa);
        // Most steps only multiply a double.
        const double recent = recent_ * 4 * size;
        if (stride == nullptr && is_plain_ && orbit.point().exponent == 0 && recent > 0x1p-8 &&
            recent < 0x1p64)
            recent_ = recent;
        else
            contract(orbit, stride);

        if (size > escape_norm_)
            return OrbitEnd::escape;
        if (orbit.near_nucleus())
            return OrbitEnd::period;
        if (contraction_.exponent < 2 * attracted_exponent)
            return OrbitEnd::attracted;
        return std::nullopt;
    }

    [[nodiscard]] WideReal least_radius(const TaperedOrbit& orbit) const {
        const WideReal on_the_way = scale(request_.radius, least_exponent_);
        if (!request_.julia || !orbit.near_nucleus())
            return on_the_way;
        // The view now covers zero, and the next step raises it to the power: most of all near the middle.
        constexpr int middle_bits = 8;
        const WideReal middle = scale(request_.radius * modulus(orbit.derivative()), -middle_bits);
        return std::min(on_the_way, wide_exp2(log2(middle) * request_.power + middle_bits));
    }

    // log₂ of how far |D| falls short of the largest of the terms that it is the sum of.
    [[nodiscard]] int cancelled_bits(const TaperedOrbit& orbit) const {
        if (request_.julia || orbit.gain().mantissa == 0)
            return 0;
        const WideReal largest_term =
            sqrt(contraction_ * WideReal{recent_} / least_contraction_ / orbit.gain());
        return std::max((largest_term / max(modulus(orbit.derivative()), WideReal{1.0})).exponent, 0);
    }

private:
    void contract(const TaperedOrbit& orbit, const Stride* stride) {
        WideReal gain = orbit.gain();
        if (request_.julia) {
            least_exponent_ = std::min(least_exponent_, orbit.derivative().exponent);
            if (gain < least_gain_)
                std::swap(gain, least_gain_);
        }
        if (stride != nullptr)
            gain = gain * WideReal{unfused_norm(stride->linear.mantissa), 2 * stride->linear.exponent};
        least_contraction_ = std::min(least_contraction_, contraction_);
        contraction_ = contraction_ * WideReal{std::exchange(recent_, 1.0)} * gain;
    }

    const OrbitRequest& request_;
    bool is_plain_ = request_.power == 2 && !request_.julia;
    double escape_norm_;
    WideReal contraction_{1.0};  // ∏|f′(Z)|², but for the factor `recent_`
    double recent_ = 1;
    WideReal least_contraction_{1.0};
    // In a Julia set one pass beside zero says nothing of attraction, so the closest is left out of the
    // product.
    WideReal least_gain_{1.0};
    int least_exponent_ = 0;  // of D
};

double share_of(std::int64_t part, std::int64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
}

OrbitOrigin origin_of(const OrbitRequest& request) {
    const int bits = TaperedOrbit::most_bits(request.radius, request.power, request.julia.has_value()) + 32;
    BigComplex centre{request.centre, bits};
    if (request.julia)
        return {{*request.julia, bits}, request.power, std::move(centre), true};
    return {std::move(centre), request.power};
}

std::int64_t last_index(const OrbitRequest& request) {
    return request.limit_counts_work ? limits::max_iterations : request.limit;
}

// Follows a source's orbit to its end, and hands the values on. `source.advance()` makes one move.
template <class Source>
OrbitSummary walk(const OrbitRequest& request, Source& source, const OrbitSink& sink, const Task& task) {
    const TaperedOrbit& orbit = source.orbit();
    EndWatch watch{request};
    std::optional<StallWatch> stall;
    if (request.ends_when_stalled)
        stall.emplace(request.julia.value_or(request.centre), request.power);
    std::optional<OrbitEnd> end;
    if (request.julia)
        end = watch.look_at(orbit, nullptr);
    std::int64_t moves = 0;
    std::int64_t strides = 0;
    std::int64_t spent = 0;  // of the limit
    double progress = 0;
    OrbitBatch batch;
    batch.points.reserve(batch_size);
    batch.points.push_back(orbit.point());
    while (!end) {
        if (source.checkpoint_due()) {
            progress = std::max({progress, share_of(spent, request.limit), orbit.share_tapered()});
            task.checkpoint("Reference orbit", progress);
        }
        if (batch.points.size() == batch_size) {
            sink(batch);
            batch.clear();
        }
        const Stride* const stride = source.advance();
        ++moves;
        if (stride == nullptr) {
            ++spent;
        } else {
            batch.landings.push_back({batch.points.size(), *stride});
            ++strides;
            spent += request.limit_counts_work ? std::min(stride->length, steps_per_stride) : stride->length;
        }
        batch.points.emplace_back(orbit.point());
        end = watch.look_at(orbit, stride);
        if (!end && (spent >= request.limit || orbit.index() >= last_index(request) ||
                     (stall && stall->has_stalled(orbit, stride, spent))))
            end = OrbitEnd::limit;
    }
    sink(batch);
    return {orbit.index(),
            *end,
            TaperedOrbit::bits_for(request.radius),
            orbit.nucleus_distance(),
            watch.least_radius(orbit),
            moves,
            strides,
            watch.cancelled_bits(orbit),
            orbit.tally()};
}

}  // namespace

OrbitSummary compute_orbit(const OrbitRequest& request, const OrbitSink& sink, const Task& task) {
    LevelSet levels;
    return compute_orbit(request, levels, sink, task);
}

OrbitSummary compute_orbit(const OrbitRequest& request, LevelSet& levels, const OrbitSink& sink,
                           const Task& task, std::shared_ptr<const KeptOrbit>* kept) {
    // A centre this far out may not even fit the fixed-point format.
    const WideComplex rough = displacement({}, request.centre);
    if (modulus(rough) > WideReal{escape_bound(request)}) {
        OrbitBatch batch;
        if (!request.julia)
            batch.points.push_back({{}, zero_exponent});
        batch.points.push_back({{rough.re.narrow(), rough.im.narrow()}});
        sink(batch);
        const std::int64_t length = std::ssize(batch.points) - 1;
        return {length,         OrbitEnd::escape, TaperedOrbit::bits_for(request.radius),
                modulus(rough), request.radius,   length};
    }

    ComputedMoves source{request, origin_of(request), last_index(request), levels, task};
    OrbitSummary summary = walk(request, source, sink, task);
    source.finish(summary);
    if (kept != nullptr)
        *kept = source.kept();
    return summary;
}

std::optional<OrbitSummary> perturb_orbit(const OrbitRequest& request, const KeptOrbit& kept,
                                          const OrbitSink& sink, const Task& task) try {
    PerturbedMoves source{request, origin_of(request), kept};
    OrbitSummary summary = walk(request, source, sink, task);
    summary.reused_moves = summary.moves;
    return summary;
} catch (const PerturbedMoves::OutOfReach&) {
    return std::nullopt;
}

}  // namespace fathom
