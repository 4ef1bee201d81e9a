#include "render/io/formats/recognise.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "render/base/text.hpp"
#include "render/io/text/strings.hpp"

namespace fathom::io {
namespace {

// A text is of a format if it has one of its marks. Marks are matched in lower case and without spaces or
// comment lines; one that starts with a line break must start a line, and one that starts with a brace must
// be the first thing in an entry.
struct Signature {
    Format format;
    std::array<std::string_view, 7> marks;
};

// The first that fits wins. Sure marks come first, since a file may hold formulas, shaders or mail that have
// lines like another format's. The later ones are for fragments.
constexpr auto signatures = std::to_array<Signature>({
    {{"Fathom", read_fathom}, {"\nformat=\"fathom\"", "\nformat='fathom'", "\nformat=fathom"}},
    {{"Fraktaler 3", read_fraktaler}, {"\nprogram=\"fraktaler-3\""}},
    {{"Kalles Fraktaler", read_kalles}, {"\niterdiv:", "\nfractaltype:", "\nusehybridformula:"}},
    {{"Fractint", read_fractint}, {"{reset", "{type=", "{center-mag=", "{corners=", "{colors="}},

    {{"Fathom", read_fathom}, {"\n[view]", "\nmirror=", "\nskew=\""}},
    {{"Fraktaler 3", read_fraktaler},
     {"\nlocation.", "\nbailout.", "\n[bailout]", "\ntransform.", "\n[transform]", "\n[[formula]]"}},
    {{"Kalles Fraktaler", read_kalles}, {"\nre:", "\nim:", "\ncolors:", "\nre=", "\nim="}},
    {{"XaoS", read_xaos}, {"(initstate)", "\n(view", "\n(formula'"}},
    {{"Ultra Fractal", read_ultra_fractal}, {"\ngradient:", "{gradient:"}},
    {{"Fractint", read_fractint},
     {"center-mag=", "corners=", "\nreset", "type=mandel", "type=julia", "\ncolors=", "\ntype="}},
    {{"DeepDrill", read_deep_drill}, {"\n[location]"}},
    {{"rust-fractal", read_rust_fractal}, {"\nreal=", "\nimag=", "\nzoom=", "\npalette=["}},
});

constexpr Format fractint_map{"Fractint map", read_fractint_map};

std::string squeezed(const std::vector<Line>& lines) {
    std::string text;
    for (const Line& line : lines) {
        if (line.text.starts_with(';') || line.text.starts_with('#'))
            continue;
        if (!text.ends_with('{'))
            text += '\n';
        const std::string_view uncommented = before(line.text, ';');
        text += uncommented.ends_with('{') ? uncommented : line.text;
    }
    std::erase_if(text, [](char character) { return character == ' ' || character == '\t'; });
    return lower_case(text);
}

bool starts_with_three_numbers(const Line& line) {
    const std::vector<std::string_view> words = split(line.text.substr(0, 40), " \t,;");
    const auto is_number = [](std::string_view word) { return word.find_first_of("0123456789") == 0; };
    return words.size() >= 3 && std::all_of(words.begin(), words.begin() + 3, is_number);
}

const Format& format_named(std::string_view name) {
    return std::ranges::find(signatures, name, [](const Signature& known) { return known.format.name; })
        ->format;
}

}  // namespace

const Format* recognise(std::string_view text) {
    const std::vector<Line> lines = lines_of(text);
    const std::string compact = squeezed(lines);
    const auto has = [&](std::string_view mark) {
        return !mark.empty() && compact.find(mark) != std::string::npos;
    };
    for (const Signature& signature : signatures) {
        if (!std::ranges::any_of(signature.marks, has))
            continue;
        // Both programs have a [location] with real, imag and zoom. Fraktaler 3 must quote them, and has no
        // depth.
        const auto quoted = [&](const std::string& key) { return has(key + '"') || has(key + '\''); };
        const bool fraktaler = signature.format.read == read_deep_drill && !has("\ndepth=") &&
                               (quoted("\nreal=") || quoted("\nimag=") || quoted("\nzoom="));
        return fraktaler ? &format_named("Fraktaler 3") : &signature.format;
    }
    // A map has no keywords. A title may stand above its colours.
    constexpr std::size_t title_lines = 8;
    const auto first_lines = std::span{lines}.first(std::min(lines.size(), title_lines));
    return std::ranges::any_of(first_lines, starts_with_three_numbers) ? &fractint_map : nullptr;
}

}  // namespace fathom::io
