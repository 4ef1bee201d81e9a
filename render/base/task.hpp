#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

namespace fathom {

// What long work knows of whoever waits for it. A default Task is never stopped and reports to nobody.
struct Task {
    std::stop_token stop;
    std::function<void(std::string_view stage, double fraction)> on_progress;

    // Call every few milliseconds. Throws Cancelled once a stop has been requested.
    void checkpoint(std::string_view stage, double fraction) const;
};

}  // namespace fathom
