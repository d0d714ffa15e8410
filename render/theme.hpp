#pragma once

#include <algorithm>
#include <array>

#include "gp/picture/color.hpp"

/// Flat colours only: gradients would make GIFs large and frames slow.
namespace strider::theme {

inline constexpr Color sky{0xEFF7FD};
inline constexpr Color far_hills{0xE0EEF9};
inline constexpr Color near_hills{0xD0E4F4};
inline constexpr Color ground{0x3B4A60};
inline constexpr Color turf{0x5FBF8B};
inline constexpr Color panel{0x172033};
inline constexpr Color gauge{0x334155};
inline constexpr Color caption{0xA9B7CA};
inline constexpr Color contact{0xFACC15};
inline constexpr Color crate{0xB7793E};
inline constexpr std::array legs{colors::blue, colors::orange};

/// How much larger than usual lettering is in a picture of this size.
inline double magnification(double width, double height) {
  const double wide = std::min(width / 840, height / 330);
  const double upright = std::min(width / 420, height / 640);
  return std::clamp(std::max(wide, upright), 0.5, 3.0);
}

}  // namespace strider::theme
