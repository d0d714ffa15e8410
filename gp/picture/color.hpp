#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace strider {

struct Color {
  std::uint32_t rgb = 0;  ///< 0xRRGGBB
  double opacity = 1;

  /// The same colour, with this share of its opacity.
  [[nodiscard]] constexpr Color faded(double share) const { return {rgb, opacity * share}; }
};

namespace colors {
inline constexpr Color white{0xFFFFFF};
inline constexpr Color ink{0x1F2937};
inline constexpr Color muted{0x64748B};
inline constexpr Color faint{0xE2E8F0};
inline constexpr Color blue{0x2563EB};
inline constexpr Color orange{0xF97316};
inline constexpr Color green{0x059669};
inline constexpr Color red{0xDC2626};
}  // namespace colors

/// The colour that lies a `share` of the way from one to the other.
Color mix(Color from, Color to, double share);

/// "#rrggbbaa"
std::string to_css(Color color);

/// Colours that are easy to tell apart, for things that are counted from 0.
Color series_color(std::size_t index);

}  // namespace strider
