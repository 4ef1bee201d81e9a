// The only file that includes CLI11, which is slow to compile.

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "app/cli/options.hpp"
#include "render/base/errors.hpp"
#include "render/base/text.hpp"

namespace fathom {
namespace {

const CLI::Option* declare(CLI::App& parser, const Option& option) {
    const std::string names = option.short_name.empty() ? option.name : option.short_name + "," + option.name;
    CLI::Option* declared = option.is_switch() ? parser.add_flag(names) : parser.add_option(names);
    if (option.is_positional() && option.repeated)
        return declared->expected(1, -1)->allow_extra_args();
    return option.is_positional() ? declared : declared->take_all();
}

// CLI11 takes its words last first. It would also give "--key=" the next word, where an empty value is meant.
std::vector<std::string> stacked(std::span<const std::string> words) {
    std::vector<std::string> stack;
    for (const std::string& word : words) {
        if (word.starts_with("--") && word.find('=') == word.size() - 1)
            stack.insert(stack.end(), {word.substr(0, word.size() - 1), ""});
        else
            stack.push_back(word);
    }
    std::ranges::reverse(stack);
    return stack;
}

void refuse_leftovers(std::vector<std::string> leftovers) {
    std::erase(leftovers, "--");
    if (leftovers.empty())
        return;
    const std::string& word = leftovers.front();
    throw InputError{word.starts_with('-')
                         ? fmt::format("unknown option {}", excerpt(word.substr(0, word.find('='))))
                         : fmt::format("unexpected argument '{}'", excerpt(word))};
}

void read(const Option& option, std::span<const std::string> values) try {
    for (const std::string& value : option.repeated || values.empty() ? values : values.last(1)) {
        if (!option.is_positional() && value.starts_with("--"))
            throw InputError{fmt::format("a value is needed before {}", excerpt(value))};
        option.read(value);
    }
} catch (const InputError& error) {
    throw InputError{fmt::format("{}: {}", option.name, error.what())};
}

}  // namespace

bool Options::parse(std::span<const std::string> words) const {
    CLI::App parser;
    parser.allow_extras();
    std::vector<const CLI::Option*> found;
    found.reserve(options_.size());
    for (const Option& option : options_)
        found.push_back(declare(parser, option));

    try {
        std::vector<std::string> stack = stacked(words);
        parser.parse(stack);
    } catch (const CLI::CallForHelp&) {
        return false;
    } catch (const CLI::ArgumentMismatch&) {
        // A value is whatever word follows, so only the last option can be left without one.
        throw InputError{fmt::format("{}: a value is needed", excerpt(words.back()))};
    } catch (const CLI::ParseError& error) {
        throw InputError{excerpt(error.what(), 200)};
    }

    refuse_leftovers(parser.remaining());
    for (std::size_t index = 0; index < options_.size(); ++index)
        read(options_[index], found[index]->results());
    for (std::size_t index = 0; index < options_.size(); ++index)
        if (const Option& option = options_[index]; option.required && found[index]->empty())
            throw InputError{fmt::format("{}{}{} is needed", option.short_name,
                                         option.short_name.empty() ? "" : " or ", option.name)};
    return true;
}

}  // namespace fathom
