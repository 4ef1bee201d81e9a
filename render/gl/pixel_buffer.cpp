#include "render/gl/pixel_buffer.hpp"

#include <glad/gl.h>

#include "render/base/errors.hpp"

namespace fathom::gl {
namespace {

Object make_buffer() {
    GLuint name = 0;
    glGenBuffers(1, &name);
    return {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

}  // namespace

PixelBuffer::PixelBuffer(std::size_t bytes) : object_{make_buffer()} {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name());
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    if (glGetError() == GL_OUT_OF_MEMORY)
        throw OutOfMemory{"OpenGL has no memory left for the picture"};
}

}  // namespace fathom::gl
