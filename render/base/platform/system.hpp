#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

namespace fathom::platform {

// Nothing if it is unset or empty.
[[nodiscard]] std::optional<std::string> environment_variable(const char* name);

// The file of the running program.
[[nodiscard]] std::filesystem::path program_path();

// Nothing unless `stream` is a terminal.
[[nodiscard]] std::optional<int> terminal_columns(std::FILE* stream);

// The CPU's make and model.
[[nodiscard]] std::string processor_name();

// The most memory that this process can hope for, in bytes: the machine's, or a lower cap on the process.
[[nodiscard]] std::size_t physical_memory();

// The memory that this process occupies now, in bytes.
[[nodiscard]] std::size_t resident_memory();

// From the first call on, Ctrl-C or a polite kill becomes a stop request on the returned token. A second
// one ends the process, and so does ignoring the first for ten seconds.
[[nodiscard]] std::stop_token catch_interrupts();

// Makes a closed pipe or a file size quota fail the write, where it would have ended the process.
void survive_failed_writes();

}  // namespace fathom::platform
