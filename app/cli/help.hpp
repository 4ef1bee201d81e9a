#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/command.hpp"

namespace fathom {

[[nodiscard]] std::string_view version();

// The heading of a command's own options, as against the groups that commands share.
inline constexpr std::string_view own_heading = "Options";

[[nodiscard]] std::string program_help(std::string_view program, std::span<const CommandEntry> commands);
[[nodiscard]] std::string command_help(std::string_view program, const CommandEntry& entry);

// The parts that help and the man page share.

// "fathom render [FILE] -o OUT [OPTIONS]"
[[nodiscard]] std::string usage(std::string_view program, const CommandEntry& entry);

// "-o, --output OUT"
[[nodiscard]] std::string signature(const Option& option);

// Its help, choices and default.
[[nodiscard]] std::string explanation(const Option& option);

// A command's own heading first, and the others as they were declared.
[[nodiscard]] std::vector<std::string> headings(const Options& options);

}  // namespace fathom
