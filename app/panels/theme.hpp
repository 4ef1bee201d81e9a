#pragma once

namespace fathom {

// Gives ImGui the explorer's look, with every size multiplied by `scale`.
void apply_theme(float scale);

}  // namespace fathom
