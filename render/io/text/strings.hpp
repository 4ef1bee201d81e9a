#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fathom::io {

// UTF-8 with "\n" line ends and plain spaces and minus signs, from UTF-8, UTF-16 or Latin-1 with any line
// ends.
[[nodiscard]] std::string decode_text(std::string_view bytes);

struct Line {
    std::string_view text;  // trimmed
    int number = 0;         // from 1
};

[[nodiscard]] std::vector<Line> lines_of(std::string_view text);

// The trimmed parts between any of `separators`, without the empty ones.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// All of `text` up to the first `mark`, trimmed.
[[nodiscard]] std::string_view before(std::string_view text, char mark);

// Whether a line or word could be the rest of a number, or of a list of them, that was wrapped.
[[nodiscard]] bool resumes_number(std::string_view text);

// Joins the rest of a wrapped value to it, dropping the backslash that may have marked the break.
void append_wrapped(std::string& value, std::string_view rest);

}  // namespace fathom::io
