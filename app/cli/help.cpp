#include "app/cli/help.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "render/base/text.hpp"

namespace fathom {
namespace {

// `term` in a column of its own, with `text` wrapped beside it.
std::string definition(std::string_view term, const std::string& text) {
    constexpr std::size_t indent = 29;
    constexpr std::size_t width = 100;
    std::string lines;
    std::string line = fmt::format("  {:<{}} ", term, indent - 3);
    std::istringstream words{text};
    for (std::string word; words >> word; line += ' ' + word) {
        if (line.size() + word.size() >= width) {
            lines += line + '\n';
            line.assign(indent, ' ');
        }
    }
    return lines + line + '\n';
}

}  // namespace

std::string_view version() {
    return FATHOM_VERSION;
}

std::string usage(std::string_view program, const CommandEntry& entry) {
    std::string line{program};
    if (entry.name != default_command)
        line += fmt::format(" {}", entry.name);
    const DeclaredCommand declared{entry};
    for (const Option& option : declared.options.all()) {
        if (option.is_positional())
            line += option.required ? " " + signature(option) : " [" + signature(option) + "]";
        else if (option.required)
            line += fmt::format(" {} {}", option.short_name.empty() ? option.name : option.short_name,
                                option.value_name);
    }
    return line + " [OPTIONS]";
}

std::string signature(const Option& option) {
    if (option.is_positional())
        return option.name + (option.repeated ? "..." : "");
    return (option.short_name.empty() ? "" : option.short_name + ", ") + option.name +
           (option.is_switch() ? "" : " " + option.value_name);
}

std::string explanation(const Option& option) {
    std::string text = option.help;
    if (!option.choices.empty())
        text += fmt::format(" Choices: {}.", joined(option.choices, ", "));
    if (!option.default_text.empty() && !option.required)
        text += fmt::format(" Default: {}.", option.default_text);
    return text;
}

std::vector<std::string> headings(const Options& options) {
    std::vector<std::string> found{std::string{own_heading}};
    for (const Option& option : options.all())
        if (std::ranges::find(found, option.heading) == found.end())
            found.push_back(option.heading);
    return found;
}

std::string command_help(std::string_view program, const CommandEntry& entry) {
    std::string text = fmt::format("Usage: {}\n  {}\n", usage(program, entry), entry.summary);
    const DeclaredCommand declared{entry};
    for (const std::string& heading : headings(declared.options)) {
        text += fmt::format("\n{}:\n", heading);
        for (const Option& option : declared.options.all())
            if (option.heading == heading)
                text += definition(signature(option), explanation(option));
    }
    return text;
}

std::string program_help(std::string_view program, std::span<const CommandEntry> commands) {
    std::string text =
        fmt::format("Fathom {}: a fractal explorer that stays fluid at any depth\n\nUsage:\n", version());
    for (const CommandEntry& entry : commands)
        text += fmt::format("  {}\n", usage(program, entry));
    text += "\nCommands:\n";
    for (const CommandEntry& entry : commands)
        text += fmt::format("  {:<10} {}\n", entry.name, entry.summary);
    return text + fmt::format("\n'{0} COMMAND --help' lists a command's options, and '{0} --version' prints "
                              "the version.\nThe exit status is 0, 1 for a failure, or 2 for bad input.\n",
                              program);
}

}  // namespace fathom
