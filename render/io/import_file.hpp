#pragma once

#include <string_view>

#include "render/io/formats/import.hpp"

// Finds the text in a file or a picture, recognises its format and runs that format's reader. Both return the
// format's name.
namespace fathom::io {

std::string_view import_bytes(std::string_view bytes, Import& import);

// Reads `import.path`, and names it in any InputError.
std::string_view import_file(Import& import);

}  // namespace fathom::io
