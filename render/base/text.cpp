#include "render/base/text.hpp"

#include <algorithm>

namespace fathom {

std::string excerpt(std::string_view text, std::size_t length) {
    std::string shown;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        const bool continues_character = (byte & 0xc0U) == 0x80U;
        if (shown.size() >= length + (continues_character ? 3 : 0))
            return shown + "...";
        // U+0080 to U+009F are control characters too; their UTF-8 begins with 0xC2.
        if (continues_character && byte < 0xa0U && shown.ends_with('\xc2'))
            shown.back() = '?';
        else
            shown += byte < 0x20U || byte == 0x7fU ? '?' : character;
    }
    return shown;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(spaces)));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lowered{text};
    for (char& letter : lowered)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lowered;
}

}  // namespace fathom
