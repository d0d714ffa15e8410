#pragma once

#include <vector>

#include "gp/core/source.hpp"
#include "sim/vector2.hpp"

namespace strider {

inline constexpr std::size_t largest_profile_file = 4 * megabyte;

/// A user's ground, as its corners from left to right. Two at the same x make a wall.
struct Profile {
  std::vector<Vector2> corners;

  /// Reads a table with the columns `x` and `height`, or what print() writes. Errors are
  /// InputErrors that name the row.
  static Profile parse(const Source& source);

  /// "[0 0, 5 0.5]", for a walker's file or a run's settings.
  [[nodiscard]] std::string print() const;
};

}  // namespace strider
