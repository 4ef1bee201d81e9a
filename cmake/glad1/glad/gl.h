#pragma once

// GLAD 2's way to load OpenGL, on top of GLAD 1.

#include <glad/glad.h>

#define GLAD_MAKE_VERSION(major, minor) ((major) * 10000 + (minor))

using GLADapiproc = void (*)();
using GLADloadfunc = GLADapiproc (*)(const char* name);

// Returns the context's version, or 0.
inline int gladLoadGL(GLADloadfunc look_up) {
    const bool loaded = gladLoadGLLoader(reinterpret_cast<GLADloadproc>(look_up)) != 0;
    return loaded ? GLAD_MAKE_VERSION(GLVersion.major, GLVersion.minor) : 0;
}
