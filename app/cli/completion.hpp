#pragma once

#include <span>
#include <string>

#include "app/cli/command.hpp"

// Scripts that teach a shell the commands, options and choices of `fathom`.
namespace fathom {

[[nodiscard]] std::string bash_completion(std::span<const CommandEntry> commands);
[[nodiscard]] std::string zsh_completion(std::span<const CommandEntry> commands);
[[nodiscard]] std::string fish_completion(std::span<const CommandEntry> commands);

}  // namespace fathom
