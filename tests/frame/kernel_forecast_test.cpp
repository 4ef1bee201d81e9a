#include "render/live/kernel_forecast.hpp"

#include <gtest/gtest.h>

namespace fathom::test {
namespace {

// The methods whose kernels are ordered during a zoom, and how many doublings before each is needed.
std::vector<std::pair<Method, int>> orders_on_the_way(std::string_view formula) {
    LiveRequest request{.size = {1920, 1080}};
    request.plan.fp64 = Fp64::fast;
    request.scene.formula.choose(formula);
    KernelForecast forecast;
    std::vector<std::pair<Method, int>> orders;
    for (int doublings = 0; doublings < 60; ++doublings) {
        request.scene.view.zoom = Decimal{std::exp2(doublings)};
        const Plan now = choose_plan(request.scene, {request.scene.view, request.size}, request.plan, {});
        for (auto& [method, lead] : orders)
            lead += now.method < method ? 1 : 0;
        if (const Plan* later = forecast.look_ahead(request, now, {}))
            orders.emplace_back(later->method, 0);
    }
    return orders;
}

TEST(KernelForecast, OrdersEachOfATypedFormulasKernelsOnceAndEarly) {
    const auto orders = orders_on_the_way("lambda");
    ASSERT_EQ(orders.size(), 2);
    EXPECT_EQ(orders[0].first, Method::double_precision);
    EXPECT_EQ(orders[1].first, Method::perturbed);
    EXPECT_GT(orders[1].second, 16);
    EXPECT_TRUE(orders_on_the_way("burning-ship").empty());
}

}  // namespace
}  // namespace fathom::test
