#pragma once

#include <cstdint>

#include "gp/core/random.hpp"
#include "sim/physics.hpp"

namespace strider {

/// The endless ground, as a row of straight tiles. Those with negative numbers are level.
class Terrain {
 public:
  /// The ends of a tile's surface.
  struct Tile {
    Vector2 left;
    Vector2 right;
  };

  /// Random ground differs from start to start, so that no gait can learn it by heart.
  Terrain(const Physics& physics, std::uint64_t start_number);

  [[nodiscard]] std::int64_t index_at(double x) const;
  [[nodiscard]] Tile tile(std::int64_t index) const;
  [[nodiscard]] double height(double x) const;
  [[nodiscard]] double mean_height(double left, double right) const;

  /// The height of the track, which takes no notice of hurdles and gaps.
  [[nodiscard]] double level(double x) const { return has_obstacles() ? 0 : height(x); }

  /// What a node must stay above: a hurdle counts, and the bottom of a gap does not.
  [[nodiscard]] double floor(double x) const { return kind_ == TerrainKind::gaps ? 0 : height(x); }

 private:
  [[nodiscard]] bool has_obstacles() const {
    return kind_ == TerrainKind::hurdles || kind_ == TerrainKind::gaps;
  }
  [[nodiscard]] Vector2 corner(std::int64_t index) const;
  [[nodiscard]] Tile obstacle(std::int64_t number) const;
  [[nodiscard]] Vector2 profile_corner(std::int64_t index) const;

  TerrainKind kind_;
  double first_edge_;   ///< where tile 0 begins, or the stretch that holds the first obstacle
  double width_;        ///< of a tile, or of such a stretch
  double rise_ = 0;     ///< over one tile, or else the greatest height
  double feature_ = 0;  ///< the length of a hill, or the greatest width of an obstacle
  Stream bumps_;
  Shared<Profile> profile_;
};

}  // namespace strider
