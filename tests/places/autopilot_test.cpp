#include "app/model/places/autopilot.hpp"

#include <algorithm>
#include <complex>

#include <gtest/gtest.h>

#include "app/model/places/dive_target.hpp"

namespace fathom {
namespace {

constexpr Extent image{96, 54};
constexpr std::int64_t limit = 3000;
constexpr double goal = 36;  // doublings; doubles still resolve the pixels there

std::vector<std::int64_t> render(const View& view) {
    const double step = pixel_size(view, image).narrow();
    const std::complex<double> centre{view.centre.re.to_double(), view.centre.im.to_double()};
    std::vector<std::int64_t> counts;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const auto c =
                centre + step * std::complex{x + 0.5 - image.width / 2.0, image.height / 2.0 - y - 0.5};
            const double c_re = c.real();
            const double c_im = c.imag();
            std::int64_t count = 0;
            // Without optimisation, std::complex is several times slower.
            for (double re = 0, im = 0; count < limit && re * re + im * im <= 256 * 256; ++count) {
                const double next_re = re * re - im * im + c_re;
                im = 2 * re * im + c_im;
                re = next_re;
            }
            counts.push_back(count < limit ? count : -1);
        }
    }
    return counts;
}

double depth_of(const View& view) {
    return log2(view.zoom.to_wide());
}

struct Flight {
    View view;
    int observations = 0;
    int retreats = 0;
    std::vector<View> views;
};

// A doubling for each observation, in four frames.
Flight fly(Flight flight, Autopilot autopilot) {
    for (; depth_of(flight.view) < goal && flight.observations < 100; ++flight.observations) {
        autopilot.observe({flight.view, image, render(flight.view)});
        flight.views.push_back(flight.view);
        flight.retreats += autopilot.steer(flight.view, image).throttle < 0 ? 1 : 0;
        for (int frame = 0; frame < 4; ++frame) {
            const auto [towards, throttle] = autopilot.steer(flight.view, image);
            flight.view = zoomed(flight.view, image, towards, throttle / 4);
        }
    }
    return flight;
}

Flight fly(const Flight& flight, unsigned seed) {
    return fly(flight, Autopilot{seed});
}

void expect_arrival_at_detail(const Flight& flight) {
    EXPECT_GE(depth_of(flight.view), goal);
    std::vector<std::int64_t> counts = render(flight.view);
    std::ranges::sort(counts);
    EXPECT_GT(counts[counts.size() / 100], 0) << "the inside fills the picture";
    EXPECT_LT(counts[counts.size() / 2], limit / 2) << "counts have run away";
    EXPECT_GT(std::ranges::unique(counts).begin() - counts.begin(), 20) << "the picture is flat";
}

View start(double re, double im, double zoom) {
    return {{Decimal{re}, Decimal{im}}, Decimal{zoom}};
}

TEST(Autopilot, DivesFromTheWholeSetWithoutTurningBack) {
    for (const unsigned seed : {1, 2, 3}) {
        const Flight flight = fly({}, seed);
        expect_arrival_at_detail(flight);
        EXPECT_EQ(flight.retreats, 0);
    }
}

// Sinking into a spiral is keeping one point in the middle for ever.
TEST(Autopilot, LeavesTheEyeOfASpiral) {
    const Flight flight = fly({start(-0.77568377, 0.13646737, 3000)}, 1);
    expect_arrival_at_detail(flight);
    int straight = 0;
    for (const View& view : std::span{flight.views}.first(flight.views.size() - 8)) {
        const PixelPoint end = pixel_of(view, image, flight.view.centre);
        const double aside = std::hypot(end.x - image.width / 2.0, end.y - image.height / 2.0) / image.height;
        straight = aside < 0.14 ? straight + 1 : 0;
        EXPECT_LE(straight, 8) << depth_of(view);
    }
}

TEST(Autopilot, FollowsATargetToAMinibrotAndGoesOnFromThere) {
    const View view = start(-0.1011, 0.9563, 1000);
    const DiveTarget target = dive_target_near({Decimal{-0.1}, Decimal{0.957}}, view, 1, {}).value();
    Autopilot autopilot{1};
    autopilot.follow(target.point, target.depth);
    const Flight flight = fly({view}, autopilot);
    expect_arrival_at_detail(flight);
    const auto shows_inside = [](const View& seen) { return std::ranges::count(render(seen), -1) > 20; };
    EXPECT_TRUE(std::ranges::any_of(flight.views, shows_inside));
}

TEST(Autopilot, KeepsOutOfValleysWhereCountsRunAway) {
    expect_arrival_at_detail(fly({start(-0.75, 0.1, 30)}, 1));
    expect_arrival_at_detail(fly({start(0.27, 0, 100)}, 1));
}

TEST(Autopilot, BacksOutOfTheInsideAndOfFlatExterior) {
    for (const View& lost : {start(-0.2, 0.1, 100), start(1, 1, 1e6)}) {
        const Flight flight = fly({lost}, 1);
        expect_arrival_at_detail(flight);
        EXPECT_GT(flight.retreats, 0);
    }
}

TEST(Autopilot, ReturnsFromFarAway) {
    expect_arrival_at_detail(fly({start(5000, -9000, 1e-3)}, 1));
}

TEST(Autopilot, WaitsForAnUnfinishedPictureOfAnySize) {
    for (const Extent size : {image, Extent{1, 1}, Extent{3841, 1}, Extent{}}) {
        Autopilot autopilot{1};
        autopilot.observe({{}, size, std::vector<std::int64_t>(size.area(), -1), false});
        EXPECT_EQ(autopilot.steer({}, image).throttle, 0);
    }
}

}  // namespace
}  // namespace fathom
