#pragma once

#include <chrono>

namespace fathom {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

[[nodiscard]] inline double milliseconds_since(Clock::time_point start) {
    return Milliseconds{Clock::now() - start}.count();
}

[[nodiscard]] inline Clock::time_point from_now(Milliseconds delay) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(delay);
}

}  // namespace fathom
