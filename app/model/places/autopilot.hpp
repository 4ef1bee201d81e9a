#pragma once

#include <optional>
#include <random>
#include <span>
#include <utility>

#include "render/scene/view.hpp"

namespace fathom {

// Dives towards detail for as long as it is asked. It sees nothing but counts, so it flies any formula.
//
// Counts have no peak except on the set, so a peak of the picture is a place that will still show something
// a few doublings deeper. Among the peaks it prefers those in busy surroundings and near its present course.
// It shuns the inside and counts that grow faster than the depth, which both end in a slow, black picture.
//
// A straight course ends in the eye of a spiral, which looks the same at every depth. So every few doublings
// it turns aside, and at a turn it can be given a target that counts alone would not reveal.
class Autopilot {
public:
    struct Observation {
        View view;
        Extent size;
        std::span<const std::int64_t> counts;  // at stride_for(size), row by row; negative inside the set
        bool finished = true;                  // otherwise detail may still be on its way
    };

    struct Steering {
        PixelPoint towards;
        double throttle = 0;  // 1 dives at full speed, −1 backs out, and 0 waits for a better picture
    };

    explicit Autopilot(unsigned seed) : random_{seed} {}

    // It looks at every such pixel of every such row, so that its view does not depend on the window's size.
    [[nodiscard]] static int stride_for(Extent size);

    // Chooses the course. Call it at least once in every two doublings.
    void observe(const Observation& picture);

    // Where it has just turned to, once for each turn.
    [[nodiscard]] std::optional<DecimalComplex> take_turn() { return std::exchange(turn_, std::nullopt); }

    // Holds the course for that point until that depth, in doublings of the zoom.
    void follow(const DecimalComplex& point, double depth);

    // For every frame.
    [[nodiscard]] Steering steer(const View& view, Extent image) const;

private:
    [[nodiscard]] double length_of_leg();

    std::minstd_rand random_;
    std::optional<DecimalComplex> target_;
    double throttle_ = 0;
    std::optional<DecimalComplex> turn_;
    bool following_ = false;

    // Depths are in doublings of the zoom.
    std::optional<double> last_depth_;
    std::optional<double> next_turn_;
    double allowance_ = 0;  // the highest count that is worth heading for
    std::optional<double> retreat_to_;
    double lost_at_ = 0;
    double next_retreat_ = 1;
};

}  // namespace fathom
