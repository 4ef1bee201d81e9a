#pragma once

#include "app/explorer/workspace.hpp"

namespace fathom {

// Lists every gesture and shortcut, while Visibility::help is set.
void draw_help(Workspace& workspace);

}  // namespace fathom
