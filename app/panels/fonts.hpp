#pragma once

#include <cstdint>

#include <imgui.h>

namespace fathom {

enum class FontWeight : std::uint8_t { regular, semibold };

// Adds Inter to ImGui's fonts, or the system's nearest font, or as a last resort ImGui's own.
ImFont* add_font(FontWeight weight, double height_in_pixels);

// ImGui's own font has only Latin-1. Call this once all fonts have been added.
void stand_in_for_missing_signs();

}  // namespace fathom
