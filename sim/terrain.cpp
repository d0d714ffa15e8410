#include "sim/terrain.hpp"

#include <cmath>

namespace strider {
namespace {

/// A foot may catch slightly on a seam, so smooth ground has very few.
constexpr double smooth_width = 1024;
constexpr double rough_width = 1;

}  // namespace

Terrain::Terrain(const Physics& physics, std::uint64_t start_number)
    : kind_(physics.terrain),
      first_edge_(physics.leg_length + 0.5),
      width_(smooth_width),
      rise_(0),
      bumps_(Stream(physics.terrain_seed) / start_number) {
  switch (kind_) {
    case TerrainKind::flat:
      first_edge_ = smooth_width / 2;
      break;
    case TerrainKind::slope:
      rise_ = physics.slope * width_;
      break;
    case TerrainKind::rough:
      width_ = rough_width;
      rise_ = physics.roughness;
      break;
    case TerrainKind::steps:
      width_ = physics.step_length;
      rise_ = physics.step_height;
      break;
  }
}

std::int64_t Terrain::index_at(double x) const {
  return static_cast<std::int64_t>(std::floor((x - first_edge_) / width_));
}

Terrain::Tile Terrain::tile(std::int64_t index) const {
  const auto edge = [&](std::int64_t at) -> Vector2 {
    const double x = first_edge_ + width_ * static_cast<double>(at);
    if (at <= 0) return {x, 0};
    if (kind_ == TerrainKind::rough) return {x, rise_ * Rng(bumps_ / at).uniform(-1, 1)};
    return {x, rise_ * static_cast<double>(at)};
  };
  Tile tile{edge(index), edge(index + 1)};
  if (kind_ == TerrainKind::steps) tile.left.y = tile.right.y;
  return tile;
}

double Terrain::height(double x) const {
  if (kind_ == TerrainKind::flat) return 0;
  const auto [left, right] = tile(index_at(x));
  return left.y + (right.y - left.y) * (x - left.x) / width_;
}

}  // namespace strider
