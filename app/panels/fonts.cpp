#include "app/panels/fonts.hpp"

#include <array>
#include <cmath>
#include <fstream>
#include <memory>
#include <optional>
#include <string>

#include <fontconfig/fontconfig.h>

namespace fathom {
namespace {

constexpr const char* usual_folders = R"(<fontconfig>
    <dir>/usr/share/fonts</dir> <dir prefix="xdg">fonts</dir> <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>)";

struct FontFile {
    std::string path;
    int index = 0;  // within a collection
};

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

Pattern parse_pattern(const std::string& text) {
    return {FcNameParse(reinterpret_cast<const FcChar8*>(text.c_str())), FcPatternDestroy};
}

std::string property(const Pattern& font, const char* name) {
    FcChar8* text = nullptr;
    return FcPatternGetString(font.get(), name, 0, &text) == FcResultMatch ? reinterpret_cast<char*>(text)
                                                                           : "";
}

// Fontconfig's own start-up complains on the terminal of a system that has no configuration for it.
FcConfig* system_fonts() {
    static const auto config = [] {
        std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> loaded{FcConfigCreate(), FcConfigDestroy};
        FcConfigParseAndLoad(loaded.get(), nullptr, FcFalse);
        FcConfigParseAndLoadFromMemory(loaded.get(), reinterpret_cast<const FcChar8*>(usual_folders),
                                       FcFalse);
        FcConfigBuildFonts(loaded.get());
        return loaded;
    }();
    return config.get();
}

std::optional<FontFile> find_font(FontWeight weight) {
    const Pattern wanted =
        parse_pattern(std::string{"Inter,DejaVu Sans,sans-serif:scalable=true:variable=false"} +
                      (weight == FontWeight::semibold ? ":semibold" : ":regular"));
    if (!wanted || FcConfigSubstitute(system_fonts(), wanted.get(), FcMatchPattern) == FcFalse)
        return std::nullopt;
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    const Pattern match{FcFontMatch(system_fonts(), wanted.get(), &result), FcPatternDestroy};
    if (!match)
        return std::nullopt;

    // ImGui stops the program over a font that it cannot read.
    FontFile file{property(match, FC_FILE)};
    const std::string format = property(match, FC_FONTFORMAT);
    if ((format != "TrueType" && format != "CFF") || file.path.find(".woff") != std::string::npos ||
        !std::ifstream{file.path})
        return std::nullopt;
    FcPatternGetInteger(match.get(), FC_INDEX, 0, &file.index);
    file.index %= 0x10000;  // the rest names an instance of a variable font
    return file;
}

// Latin, Greek, Cyrillic, punctuation, superscripts, arrows and operators: pairs of first and last, then
// zero.
constexpr std::array<ImWchar, 15> glyph_ranges{0x0020, 0x017F, 0x0370, 0x045F, 0x2010, 0x203A, 0x2070, 0x2089,
                                               0x2190, 0x2195, 0x2202, 0x221E, 0x2248, 0x2265, 0};

// ImGui's own font is wider than the layout allows for, so it is drawn at 13/16 of the line's height. That is
// also the size that its pixels were made for. The first font only sets the height.
ImFont* add_built_in_font(ImFontAtlas& atlas, ImFontConfig config) {
    static constexpr std::array<ImWchar, 3> no_letters{0x00A0, 0x00A0, 0};
    config.GlyphRanges = no_letters.data();
    atlas.AddFontDefault(&config);
    config.GlyphRanges = nullptr;
    config.MergeMode = true;
    config.SizePixels = std::round(config.SizePixels * 13 / 16);
    return atlas.AddFontDefault(&config);
}

}  // namespace

ImFont* add_font(FontWeight weight, double height_in_pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = static_cast<float>(std::round(height_in_pixels));
    const std::optional<FontFile> file = find_font(weight);
    if (!file)
        return add_built_in_font(atlas, config);
    config.FontNo = file->index;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin when blended in sRGB
    return atlas.AddFontFromFileTTF(file->path.c_str(), config.SizePixels, &config, glyph_ranges.data());
}

void stand_in_for_missing_signs() {
    if (find_font(FontWeight::regular))
        return;
    constexpr ImWchar built_in_ellipsis = 0x85;
    constexpr std::array<std::pair<ImWchar, ImWchar>, 9> stand_ins{{{u'…', built_in_ellipsis},
                                                                    {u'−', '-'},
                                                                    {u'–', '-'},
                                                                    {u'“', '"'},
                                                                    {u'”', '"'},
                                                                    {u'←', '<'},
                                                                    {u'→', '>'},
                                                                    {u'↑', '^'},
                                                                    {u'↓', 'v'}}};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM < 19200
    atlas.Build();
#endif
    for (ImFont* font : atlas.Fonts) {
        for (const auto& [sign, stand_in] : stand_ins)
            font->AddRemapChar(sign, stand_in);
    }
}

}  // namespace fathom
