#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace fathom {

// Foreign text made fit for a message: control characters become '?', and it is cut after about `length`
// bytes, at a character's end.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t length = 40);

// Without white space at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

// Changes A to Z alone, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

// The strings of `parts`, with `separator` between them.
[[nodiscard]] std::string joined(const auto& parts, std::string_view separator) {
    std::string text;
    std::string_view gap;
    for (const auto& part : parts) {
        text.append(gap).append(part);
        gap = separator;
    }
    return text;
}

}  // namespace fathom
