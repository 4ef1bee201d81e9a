#pragma once

#include <filesystem>

#include "app/explorer/workspace.hpp"

namespace fathom {

class Gui;

// Replaces `file` with the explorer's state as JSON, for scripts that drive the window.
void write_state(const std::filesystem::path& file, const Workspace& workspace, const Gui& gui,
                 std::int64_t frame, bool settled);

}  // namespace fathom
