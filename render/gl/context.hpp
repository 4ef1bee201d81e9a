#pragma once

namespace fathom::gl {

using Function = void (*)();

// Finds the functions of OpenGL 3.3 in the current context. Returns whether it has them.
[[nodiscard]] bool load_functions(Function (*look_up)(const char* name));

// Waits until everything asked of OpenGL so far is done.
void finish();

}  // namespace fathom::gl
