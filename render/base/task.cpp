#include "render/base/task.hpp"

#include "render/base/errors.hpp"

namespace fathom {

void Task::checkpoint(std::string_view stage, double fraction) const {
    if (stop.stop_requested())
        throw Cancelled{};
    if (on_progress)
        on_progress(stage, fraction);
}

}  // namespace fathom
