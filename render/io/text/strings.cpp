#include "render/io/text/strings.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <iconv.h>

#include "render/base/errors.hpp"
#include "render/base/limits.hpp"
#include "render/base/text.hpp"

namespace fathom::io {
namespace {

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1)
        throw std::runtime_error{fmt::format("this system cannot decode {}", encoding)};
    const std::unique_ptr<void, decltype(&iconv_close)> converter{opened, iconv_close};
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter.get(), &from, &unread, &to, &room);
    text.resize(text.size() - room);
    return unread == 0 ? std::optional{std::move(text)} : std::nullopt;
}

const char* encoding_of(std::string_view bytes) {
    // Without a byte-order mark, UTF-16 shows by the zero half of its first character.
    if (bytes.starts_with("\xff\xfe") || (bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0))
        return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff") || (bytes.size() >= 2 && bytes[0] == 0))
        return "UTF-16BE";
    return "UTF-8";
}

// Undoes what editors, web pages and forums do to plain text.
std::string plain(std::string_view text) {
    constexpr auto replacements = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"\r\n", "\n"},
        {"\r", "\n"},
        {"\u2028", "\n"},
        {"\u2029", "\n"},
        {"\u2212", "-"},
        {"\u00a0", " "},
        {"\u2009", " "},
        {"\u202f", " "},
        {"\u3000", " "},
        {"\ufeff", ""},
        {"\u200b", ""},
        {"\u00ad", ""},
    });
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const bool ordinary = text.front() != '\r' && static_cast<unsigned char>(text.front()) < 0x80;
        const auto matches = [&](const auto& replacement) { return text.starts_with(replacement.first); };
        const auto* found = ordinary ? replacements.end() : std::ranges::find_if(replacements, matches);
        if (found == replacements.end())
            result += text.front();
        else
            result += found->second;
        text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return result;
}

std::string_view take_until(std::string_view& text, std::size_t end) {
    const std::string_view part = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    return trimmed(part);
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    if (bytes.size() > limits::max_text_bytes)
        throw InputError{
            fmt::format("the text is larger than the limit of {} bytes", limits::max_text_bytes)};
    const char* const encoding = encoding_of(bytes);
    // A tool that knows no UTF-16 may have added a line end of one byte.
    if (std::string_view{encoding} != "UTF-8" && bytes.size() % 2 == 1 && bytes.ends_with('\n'))
        bytes.remove_suffix(1);
    // Read as Latin-1, a byte-order mark would become part of the first key.
    if (constexpr std::string_view mark = "\xef\xbb\xbf"; bytes.starts_with(mark))
        bytes.remove_prefix(mark.size());
    const std::optional<std::string> decoded = to_utf8(std::string{bytes}, encoding);
    // Old files have accents in their comments, in one code page or another. Latin-1 takes any byte.
    std::string text = plain(decoded ? *decoded : to_utf8(std::string{bytes}, "ISO-8859-1").value_or(""));
    // DOS ends a file with Ctrl-Z, and C a string with a zero.
    text.erase(text.find_last_not_of(std::string_view{"\x1a\0 \n", 4}) + 1);
    return text;
}

std::vector<Line> lines_of(std::string_view text) {
    if (std::cmp_greater_equal(std::ranges::count(text, '\n'), limits::max_text_lines))
        throw InputError{fmt::format("the text has more than {} lines", limits::max_text_lines)};
    std::vector<Line> lines;
    while (!text.empty())
        lines.push_back({take_until(text, text.find('\n')), static_cast<int>(lines.size()) + 1});
    return lines;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        if (const std::string_view part = take_until(text, text.find_first_of(separators)); !part.empty())
            parts.push_back(part);
        if (parts.size() > limits::max_list_items)
            throw InputError{fmt::format("a list has more than {} values", limits::max_list_items)};
    }
    return parts;
}

std::string_view before(std::string_view text, char mark) {
    return take_until(text, text.find(mark));
}

bool resumes_number(std::string_view text) {
    const bool has_digit = text.find_first_of("0123456789") != std::string_view::npos;
    return has_digit && (text.find_first_of("0123456789.,") == 0 ||
                         text.find_first_not_of("0123456789.,+-eE/\\\" ") == std::string_view::npos);
}

void append_wrapped(std::string& value, std::string_view rest) {
    if (value.ends_with('\\'))
        value.pop_back();
    value += rest;
}

}  // namespace fathom::io
