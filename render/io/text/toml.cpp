#include "render/io/text/toml.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "render/base/limits.hpp"
#include "render/base/text.hpp"
#include "render/io/text/strings.hpp"

namespace fathom::io {
namespace {

// Where the value starts, if the line is "key = value".
std::size_t value_start(std::string_view line) {
    const std::size_t equals = line.find_first_of("=#[{");
    if (equals == std::string_view::npos || line[equals] != '=')
        return std::string_view::npos;
    return std::min(line.find_first_not_of(" \t", equals + 1), line.size());
}

// The three quotation marks that `value` begins with, if it is a multi-line string.
std::string_view long_quote(std::string_view value) {
    return value.starts_with(R"(""")") || value.starts_with("'''") ? value.substr(0, 3) : "";
}

// The marks round a text that was copied from a chat or a forum.
bool is_fence(std::string_view line) {
    return line.starts_with("```") || line == "[code]" || line == "[/code]";
}

// Turns a bare value, or one in a word processor's quotation marks, into a string.
std::string with_quoted_value(const std::string& line) {
    const std::size_t start = value_start(line);
    std::string_view value = before(std::string_view{line}.substr(start), '#');
    if (value.starts_with('"') || value.starts_with('\''))
        return line;
    constexpr std::string_view open = "\u201c";
    constexpr std::string_view close = "\u201d";
    if (value.starts_with(open) && value.ends_with(close))
        value = value.substr(open.size(), value.size() - open.size() - close.size());
    return line.substr(0, start) + toml_string(value);
}

// Joins wrapped numbers and quotes bare ones, leaving every key on its line. As strings, numbers keep all
// their digits and can be spelled in ways that TOML forbids, such as with a decimal comma.
std::string repaired(std::string_view text) {
    std::vector<std::string> rows;
    std::vector<std::size_t> simple_rows;  // those that are a key and one short value
    std::string_view open_quote;
    bool after_simple = false;
    for (const Line& line : lines_of(text)) {
        const std::size_t start = value_start(line.text);
        rows.emplace_back(line.text);
        if (!open_quote.empty()) {
            open_quote = line.text.find(open_quote) == std::string_view::npos ? open_quote : "";
            // The code of a shader is never read, and should not count against the limit on punctuation.
            if (!open_quote.empty() && line.text.find_first_of("(;") != std::string_view::npos)
                rows.back().clear();
        } else if (is_fence(line.text)) {
            rows.back().clear();
        } else if (start != std::string_view::npos) {
            const std::string_view value = line.text.substr(start);
            const std::string_view quote = long_quote(value);
            open_quote =
                !quote.empty() && value.find(quote, quote.size()) == std::string_view::npos ? quote : "";
            after_simple = quote.empty() && !value.starts_with('[') && !value.starts_with('{');
            if (after_simple)
                simple_rows.push_back(rows.size() - 1);
        } else if (after_simple && (resumes_number(line.text) || line.text == "\"")) {
            append_wrapped(rows[simple_rows.back()], std::exchange(rows.back(), ""));
        } else if (!line.text.empty()) {
            after_simple = false;
        }
    }
    for (const std::size_t row : simple_rows)
        rows[row] = with_quoted_value(rows[row]);
    return joined(rows, "\n");
}

std::string value_text(const toml::node& node) {
    if (const auto* text = node.as_string())
        return text->get();
    if (const auto* integer = node.as_integer())
        return std::to_string(integer->get());
    if (const auto* real = node.as_floating_point())
        return fmt::format("{}", real->get());
    if (const auto* flag = node.as_boolean())
        return flag->get() ? "true" : "false";
    return "(a date)";
}

void flatten(const toml::node& node, const std::string& key, std::vector<Field>& fields) {
    Field field{key, "", static_cast<int>(node.source().begin.line)};
    constexpr std::size_t longest_key = 200;
    if (key.size() > longest_key)
        field.refuse("the key is too long, or nested too deeply");
    const auto descend = [&](const toml::node& child, std::string_view name) {
        flatten(child, key.empty() ? std::string{name} : fmt::format("{}.{}", key, name), fields);
    };
    if (const auto* table = node.as_table()) {
        for (const auto& [name, child] : *table)
            descend(child, name.str().empty() ? "?" : name.str());
    } else if (const auto* array = node.as_array()) {
        std::vector<std::string> values;
        for (std::size_t index = 0; index < array->size(); ++index) {
            if (const toml::node& item = (*array)[index]; item.is_value())
                values.push_back(value_text(item));
            else
                descend(item, std::to_string(index));
        }
        field.text = joined(values, ",");
    } else {
        field.text = value_text(node);
    }
    add_field(fields, std::move(field));
}

}  // namespace

std::vector<Field> read_toml(std::string_view text) {
    const std::string tidy = repaired(text);
    // The parser builds a tree, and takes it down by recursion. Each node needs one of these marks.
    const auto makes_node = [](char mark) {
        return mark == '.' || mark == ',' || mark == '=' || mark == '[';
    };
    if (std::cmp_greater(std::ranges::count_if(tidy, makes_node), limits::max_toml_punctuation))
        throw InputError{fmt::format("the text has more than {} keys, values and levels of nesting",
                                     limits::max_toml_punctuation)};
    try {
        std::vector<Field> fields;
        flatten(toml::parse(tidy), "", fields);
        return fields;
    } catch (const toml::parse_error& error) {
        throw InputError{
            fmt::format("line {}: {}", error.source().begin.line, excerpt(error.description(), 160))};
    }
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        if (character == '"' || character == '\\')
            quoted += '\\';
        if (code < 0x20 || code == 0x7f)
            quoted += fmt::format("\\u{:04x}", code);
        else
            quoted += character;
    }
    return quoted + '"';
}

}  // namespace fathom::io
