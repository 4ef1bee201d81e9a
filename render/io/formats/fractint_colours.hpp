#pragma once

#include "render/io/formats/import.hpp"

namespace fathom::io {

// Reads the "colors" and "inside" keys of a Fractint entry, if it has colours.
void read_fractint_colours(const Fields& fields, Import& import);

}  // namespace fathom::io
