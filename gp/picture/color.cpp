#include "gp/picture/color.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

namespace strider {

Color mix(Color from, Color to, double share) {
  Color mixed{0, std::lerp(from.opacity, to.opacity, share)};
  for (const int shift : {16, 8, 0}) {
    const double level = std::lerp(from.rgb >> shift & 0xFF, to.rgb >> shift & 0xFF, share);
    mixed.rgb |= static_cast<std::uint32_t>(std::lround(level)) << shift;
  }
  return mixed;
}

std::string to_css(Color color) {
  return fmt::format("#{:06x}{:02x}", color.rgb, std::lround(255 * color.opacity));
}

Color series_color(std::size_t index) {
  constexpr std::array first{colors::blue,    colors::orange,  colors::green,   Color{0xDB2777},
                             Color{0x7C3AED}, Color{0x0891B2}, Color{0xCA8A04}, Color{0x78350F}};
  if (index < first.size()) return first[index];
  // Steps of the golden ratio round the colour wheel never come back to a hue.
  const double hue = static_cast<double>(index) * std::numbers::phi;
  Color color;
  for (const double turn : {0.0, 1.0 / 3, 2.0 / 3}) {
    const double level = 140 + 90 * std::cos(2 * std::numbers::pi * (hue + turn));
    color.rgb = color.rgb << 8 | static_cast<std::uint32_t>(level);
  }
  return color;
}

}  // namespace strider
