#include "app/cli/command.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>

#include <fmt/core.h>

#include "app/cli/help.hpp"
#include "render/base/errors.hpp"
#include "render/base/platform/system.hpp"
#include "render/base/text.hpp"

namespace fathom {
namespace {

enum ExitStatus : std::uint8_t { success, failure, bad_input };

const CommandEntry* entry_named(std::span<const CommandEntry> commands, std::string_view name) {
    const auto found = std::ranges::find(commands, name, &CommandEntry::name);
    return found == commands.end() ? nullptr : &*found;
}

// A bare word that names no file, as in "fathom rendr".
bool is_meant_as_command(const std::string& word) {
    std::error_code ignored;
    return !word.empty() && !word.starts_with('-') && word.find_first_of("./") == std::string::npos &&
           !std::filesystem::exists(word, ignored);
}

void dispatch(std::string_view program, std::span<const CommandEntry> commands,
              std::span<const std::string> words) {
    const std::string first = words.empty() ? "" : words.front();
    if (first == "--version")
        return fmt::print("{} {}\n", program, version());

    const CommandEntry* named = entry_named(commands, first);
    const CommandEntry* entry = named != nullptr ? named : entry_named(commands, default_command);
    if (first == "--help" || first == "-h")
        return fmt::print("{}", program_help(program, commands));
    if (entry == nullptr)
        throw InputError{fmt::format("a command is needed; '{} --help' lists them", program)};
    if (named == nullptr && is_meant_as_command(first))
        throw InputError{fmt::format("'{}' is neither a command nor a file; '{} --help' lists the commands",
                                     excerpt(first), program)};

    DeclaredCommand declared{*entry};
    if (!declared.options.parse(words.subspan(named != nullptr ? 1 : 0)))
        return fmt::print("{}", command_help(program, *entry));
    Console console{declared.json};
    declared.command->run(console);
}

int complain(std::string_view message, ExitStatus status) {
    Console{}.note(message);
    return status;
}

}  // namespace

DeclaredCommand::DeclaredCommand(const CommandEntry& entry) : command{entry.make()} {
    command->declare(options);
    options.heading("Options");
    options.flag("--json", "Prints the result as one JSON object.", json);
}

int run_command_line(std::string_view program, std::span<const CommandEntry> commands, int argc,
                     const char* const* argv) try {
    platform::survive_failed_writes();
    dispatch(program, commands, std::vector<std::string>{argv + std::min(argc, 1), argv + argc});
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        // A reader such as `head` that has seen enough needs no message.
        return errno == EPIPE ? failure : complain("cannot write to standard output", failure);
    return success;
} catch (const InputError& error) {
    return complain(error.what(), bad_input);
} catch (const std::bad_alloc&) {
    return complain("out of memory", failure);
} catch (const std::exception& error) {
    return complain(error.what(), failure);
}

}  // namespace fathom
