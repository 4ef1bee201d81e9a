#include "render/base/percentile.hpp"

#include <utility>

#include <gtest/gtest.h>

namespace fathom {
namespace {

TEST(Percentile, IsTheValueOfTheNearestRank) {
    const std::vector<double> values{40, 10, 30, 20};
    EXPECT_EQ(percentile(values, 0), 10);
    EXPECT_EQ(percentile(values, 0.5), 20);
    EXPECT_EQ(percentile(values, 0.51), 30);
    EXPECT_EQ(percentile(values, 1), 40);
    EXPECT_EQ(percentile(std::vector<double>{}, 0.5), 0);
}

TEST(Percentile, RanksByAKey) {
    using Timed = std::pair<char, double>;
    EXPECT_EQ(percentile<Timed>({{'a', 2}, {'b', 9}, {'c', 1}}, 0.5, &Timed::second).first, 'a');
}

}  // namespace
}  // namespace fathom
