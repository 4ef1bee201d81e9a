#include "render/gl/program.hpp"

#include <array>
#include <stdexcept>
#include <string>

#include <glad/gl.h>

namespace fathom::gl {
namespace {

// Shaders and programs report alike, through different functions.
void require(GLuint name, GLenum status, PFNGLGETSHADERIVPROC query, PFNGLGETSHADERINFOLOGPROC read_log) {
    GLint succeeded = GL_FALSE;
    query(name, status, &succeeded);
    if (succeeded == GL_TRUE)
        return;
    std::array<char, 1024> log{};
    read_log(name, log.size(), nullptr, log.data());
    throw std::runtime_error{std::string{"OpenGL refused a shader: "} + log.data()};
}

Object compile(GLenum stage, std::string_view source) {
    Object shader{glCreateShader(stage), glDeleteShader};
    const std::array texts{source.data()};
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader.name(), 1, texts.data(), &length);
    glCompileShader(shader.name());
    require(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    return shader;
}

}  // namespace

Program::Program(std::string_view vertex_source, std::string_view fragment_source)
    : object_{glCreateProgram(), glDeleteProgram} {
    const Object vertex = compile(GL_VERTEX_SHADER, vertex_source);
    const Object fragment = compile(GL_FRAGMENT_SHADER, fragment_source);
    glAttachShader(object_.name(), vertex.name());
    glAttachShader(object_.name(), fragment.name());
    glLinkProgram(object_.name());
    require(object_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

void Program::use() const {
    glUseProgram(object_.name());
}

}  // namespace fathom::gl
