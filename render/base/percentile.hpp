#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace fathom {

// The value that `share` (0 to 1) of the values do not exceed, by nearest rank. T{} if there are none.
template <class T, class Key = std::identity>
[[nodiscard]] T percentile(std::vector<T> values, double share, Key key = {}) {
    if (values.empty())
        return {};
    const auto rank = static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(values.size())));
    const auto chosen = values.begin() + std::clamp<std::ptrdiff_t>(rank, 1, std::ssize(values)) - 1;
    std::ranges::nth_element(values, chosen, {}, key);
    return *chosen;
}

}  // namespace fathom
