#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fathom {

// Foreign text made fit for a message: control characters become '?', and it is cut after about `length`
// bytes, at a character's end.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t length = 40);

}  // namespace fathom
