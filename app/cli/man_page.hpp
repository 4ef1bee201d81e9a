#pragma once

#include <span>
#include <string>

#include "app/cli/command.hpp"

namespace fathom {

// fathom(1), in the man macros of roff.
[[nodiscard]] std::string man_page(std::span<const CommandEntry> commands);

}  // namespace fathom
