#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "render/colour/colouring.hpp"

namespace fathom {

// The default comes first.
[[nodiscard]] const std::vector<Palette>& built_in_palettes();

// Letter case does not matter.
[[nodiscard]] std::optional<Palette> find_palette(std::string_view name);

// With the linear mapping and this cycle length, the palette "classic" is ½ + ½·sin(0.1·n + phase).
inline constexpr double classic_cycle_length = 62.83185307179586;

}  // namespace fathom
