#pragma once

#include "app/explorer/workspace.hpp"

namespace fathom {

// Adds the explorer's own shortcuts to the workspace.
void bind_keys(Workspace& workspace);

}  // namespace fathom
