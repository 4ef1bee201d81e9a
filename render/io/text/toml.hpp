#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/io/text/fields.hpp"

namespace fathom::io {

// Reads TOML into fields with dotted keys. An array of values becomes one field, with commas between them. In
// an array of tables or arrays, the keys go on with the index: "formula.0" and "formula.0.power".
[[nodiscard]] std::vector<Field> read_toml(std::string_view text);

// `text` as a TOML string, quotation marks included.
[[nodiscard]] std::string toml_string(std::string_view text);

}  // namespace fathom::io
