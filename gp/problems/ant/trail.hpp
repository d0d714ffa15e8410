#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gp/core/random.hpp"
#include "gp/core/source.hpp"
#include "gp/picture/scene.hpp"

namespace strider::ant {

enum class Cell : std::uint8_t {
  empty,
  food,
  gap,  ///< empty too, but on the trail
};

/// Clockwise, from the way that the ant faces at the start.
enum Heading : std::uint8_t { east, south, west, north };

/// A grid that wraps at its edges. The ant starts in cell 0, at the top left.
struct Trail {
  int width = 0;
  int height = 0;
  std::vector<Cell> cells;          ///< row by row
  int missing_rows = 0;             ///< at the bottom, which the file does not have
  std::vector<std::string> doubts;  ///< signs that the file may be cut short

  /// The width and the height, and then the rows: # is food, and a point or a blank is none.
  static Trail read(const Source& source);

  /// A winding line with gaps, in the manner of the Santa Fe trail.
  static Trail generate(int pellets, Rng rng);

  [[nodiscard]] int ahead(int cell, int heading) const;
  [[nodiscard]] int pellets() const;
};

/// `path` lists the cells that the ant stood on, in order.
Scene draw_trail(const Trail& trail, std::span<const int> path);

}  // namespace strider::ant
