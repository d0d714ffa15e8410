#pragma once

#include <cstdint>

#include "gp/core/random.hpp"
#include "sim/physics.hpp"

namespace strider {

/// A point or a direction in the world, in m; y is up.
struct Vector2 {
  double x = 0;
  double y = 0;
};

/// The endless ground, as a row of straight tiles. Those with negative numbers are level, at
/// height 0, and the walker starts on them.
class Terrain {
 public:
  /// The ends of a tile's surface.
  struct Tile {
    Vector2 left;
    Vector2 right;
  };

  /// Rough ground differs from start to start, so that no gait can learn it by heart.
  Terrain(const Physics& physics, std::uint64_t start_number);

  [[nodiscard]] std::int64_t index_at(double x) const;
  [[nodiscard]] Tile tile(std::int64_t index) const;
  [[nodiscard]] double height(double x) const;

 private:
  TerrainKind kind_;
  double first_edge_;  ///< where tile 0 begins
  double width_;
  double rise_;  ///< over one tile, or the greatest height of rough ground
  Stream bumps_;
};

}  // namespace strider
