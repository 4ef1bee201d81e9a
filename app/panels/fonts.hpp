#pragma once

#include <cstdint>

#include <imgui.h>

namespace fathom {

enum class FontWeight : std::uint8_t { regular, semibold };

// Adds Inter to ImGui's fonts, or the system's nearest font, or as a last resort ImGui's own.
ImFont* add_font(FontWeight weight, double height_in_pixels);

}  // namespace fathom
