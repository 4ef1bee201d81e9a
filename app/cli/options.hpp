#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fathom {

// One thing that a command accepts. The parser, --help, the man page and shell completion all read it.
struct Option {
    std::string name;        // "--size", or "FILE" for an argument that is known by its place
    std::string value_name;  // "WxH"; empty for a switch. Where it has "FILE" or "OUT", shells offer files
    std::string help;        // whole sentences

    // Takes the text that was given ("true" for a bare switch). Throws InputError without naming the option.
    std::function<void(std::string_view)> read;

    std::string default_text;          // shown in help
    std::vector<std::string> choices;  // shown in help and offered by shells; `read` decides what is valid
    std::string short_name;            // "-o"
    std::string heading;
    bool required = false;
    bool repeated = false;  // `read` is called for each value; otherwise the last one counts

    [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
    [[nodiscard]] bool is_switch() const { return !is_positional() && value_name.empty(); }
};

// What a command accepts. Each function binds an option to a variable, whose present value is the default,
// and returns the option for adjustment until the next is added. A name that is added again is replaced.
class Options {
public:
    // The heading in --help of the options that follow.
    void heading(std::string text) { heading_ = std::move(text); }

    Option& add(Option option);
    Option& flag(std::string name, std::string help, bool& target);
    Option& text(std::string name, std::string value_name, std::string help, std::string& target);
    Option& path(std::string name, std::string value_name, std::string help, std::filesystem::path& target);
    Option& paths(std::string name, std::string help, std::vector<std::filesystem::path>& target);
    Option& real(std::string name, std::string value_name, std::string help, double& target, double low,
                 double high);

    // -o OUT, or --output OUT.
    Option& output(std::string help, std::filesystem::path& target);

    template <std::integral Integer>
    Option& integer(std::string name, std::string value_name, std::string help, Integer& target,
                    std::int64_t low, std::int64_t high) {
        return add({.name = std::move(name),
                    .value_name = std::move(value_name),
                    .help = std::move(help),
                    .read = integer_reader([&](std::int64_t value) { target = static_cast<Integer>(value); },
                                           low, high),
                    .default_text = std::to_string(target)});
    }

    Option& choice(std::string name, std::string help, std::string& target, std::vector<std::string> names);

    // `names` are in the order of the enumeration.
    template <class Enum>
        requires std::is_enum_v<Enum>
    Option& choice(std::string name, std::string help, Enum& target, std::vector<std::string> names) {
        return indexed(std::move(name), std::move(help), std::move(names), static_cast<std::size_t>(target),
                       [&](std::size_t index) { target = static_cast<Enum>(index); });
    }

    // Reads the words that follow a command's name into the bound variables. Throws InputError, naming the
    // option. Returns false, having read nothing, if --help is among them.
    [[nodiscard]] bool parse(std::span<const std::string> words) const;

    [[nodiscard]] const std::vector<Option>& all() const { return options_; }

private:
    static std::function<void(std::string_view)> integer_reader(std::function<void(std::int64_t)> store,
                                                                std::int64_t low, std::int64_t high);
    Option& indexed(std::string name, std::string help, std::vector<std::string> names, std::size_t initial,
                    std::function<void(std::size_t)> store);

    std::vector<Option> options_;
    std::string heading_ = "Options";
};

}  // namespace fathom
