#include "render/gl/texture.hpp"

#include <glad/gl.h>

#include "render/gl/pixel_buffer.hpp"

namespace fathom::gl {
namespace {

Object make_texture() {
    GLuint name = 0;
    glGenTextures(1, &name);
    return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

}  // namespace

Texture::Texture() : object_{make_texture()} {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::upload(Extent size, const void* rgba) {
    glBindTexture(GL_TEXTURE_2D, name());
    if (size == size_)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    size_ = size;
}

void Texture::upload(Extent size, const PixelBuffer& buffer) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name());
    upload(size, nullptr);  // with a buffer bound, the pointer is an offset into it
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void Texture::download(void* rgba) const {
    glBindTexture(GL_TEXTURE_2D, name());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

}  // namespace fathom::gl
