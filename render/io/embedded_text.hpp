#pragma once

#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace fathom::io {

// Whether a file that starts with these bytes is a PNG, JPEG, OpenEXR or TIFF picture. Four bytes are enough.
[[nodiscard]] bool is_picture(std::string_view start);

// The texts in which Fathom and other programs store a picture's scene, Fathom's first. The pixels are
// skipped, so a poster opens as quickly as a thumbnail. Throws InputError if a text is damaged or beyond the
// limit.
[[nodiscard]] std::vector<std::string> embedded_texts(std::istream& picture);

}  // namespace fathom::io
