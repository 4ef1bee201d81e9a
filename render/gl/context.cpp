#include "render/gl/context.hpp"

#include <glad/gl.h>

namespace fathom::gl {

bool load_functions(Function (*look_up)(const char* name)) {
    return gladLoadGL(look_up) >= GLAD_MAKE_VERSION(3, 3);
}

void finish() {
    glFinish();
}

}  // namespace fathom::gl
