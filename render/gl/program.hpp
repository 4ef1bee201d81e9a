#pragma once

#include <string_view>

#include "render/gl/object.hpp"

namespace fathom::gl {

// A vertex and a fragment shader, compiled and linked.
class Program {
public:
    // Throws std::runtime_error with the driver's log.
    Program(std::string_view vertex_source, std::string_view fragment_source);

    void use() const;

private:
    Object object_;
};

}  // namespace fathom::gl
