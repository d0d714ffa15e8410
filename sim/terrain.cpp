#include "sim/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace strider {
namespace {

/// A foot may catch slightly on a seam, so smooth ground has very few.
constexpr double smooth_width = 1024;
constexpr double rough_width = 1;
constexpr double hurdle_width = 0.3;
constexpr double gap_depth = 1;

/// How far ahead of node 0 the body may reach at the start.
double front_of(const Physics& physics) {
  if (!physics.body) return physics.leg_length;
  double front = 1;
  for (const BodyNode& node : physics.body->nodes)
    front = std::max(front, node.at.x + node.radius - physics.body->nodes[0].at.x);
  return front;
}

double height_on(const Terrain::Tile& tile, double x) {
  return tile.left.y +
         (tile.right.y - tile.left.y) * (x - tile.left.x) / (tile.right.x - tile.left.x);
}

}  // namespace

Terrain::Terrain(const Physics& physics, std::uint64_t start_number)
    : kind_(physics.terrain),
      first_edge_(front_of(physics) + 0.5),
      width_(smooth_width),
      bumps_(Stream(physics.terrain_seed) / start_number),
      profile_(physics.profile) {
  const auto set = [&](double width, double rise, double feature = 0) {
    std::tie(width_, rise_, feature_) = std::tuple(width, rise, feature);
  };
  using enum TerrainKind;
  if (kind_ == flat) first_edge_ = smooth_width / 2;
  if (kind_ == slope) set(smooth_width, physics.slope * smooth_width);
  if (kind_ == rough) set(rough_width, physics.roughness);
  if (kind_ == steps) set(physics.step_length, physics.step_height);
  if (kind_ == hills) set(rough_width, physics.hill_height, physics.hill_length);
  if (kind_ == hurdles) set(physics.obstacle_spacing, physics.hurdle_height, hurdle_width);
  if (kind_ == gaps) set(physics.obstacle_spacing, -gap_depth, physics.gap_width);
}

/// The top of a hurdle, or the bottom of a gap.
Terrain::Tile Terrain::obstacle(std::int64_t number) const {
  Rng rng(bumps_ / number);
  const double size = rng.uniform(0.5, 1);
  const bool is_gap = kind_ == TerrainKind::gaps;
  const double width = is_gap ? size * feature_ : feature_;
  const double height = is_gap ? rise_ : size * rise_;
  const double left = first_edge_ + width_ * static_cast<double>(number) +
                      rng.uniform(0.2 * width_, 0.8 * width_ - width);
  return {{left, height}, {left + width, height}};
}

/// The ground is level before a profile and after it.
Vector2 Terrain::profile_corner(std::int64_t index) const {
  const std::int64_t nearest =
      std::clamp<std::int64_t>(index, 0, std::ssize(profile_->corners) - 1);
  return profile_->corners[nearest] +
         Vector2{smooth_width * static_cast<double>(index - nearest), 0};
}

Vector2 Terrain::corner(std::int64_t index) const {
  if (kind_ == TerrainKind::profile) return profile_corner(index);
  const double along = width_ * static_cast<double>(index);
  const double x = first_edge_ + along;
  const auto bump = [&](std::int64_t at) {
    return at == 0 ? 0 : rise_ * Rng(bumps_ / at).uniform(-1, 1);
  };
  if (index <= 0) return {x, 0};
  if (kind_ == TerrainKind::rough) return {x, bump(index)};
  if (kind_ != TerrainKind::hills) return {x, rise_ * static_cast<double>(index)};
  const double hill = std::floor(along / feature_);
  const double share = (1 - std::cos(std::numbers::pi * (along / feature_ - hill))) / 2;
  const auto number = static_cast<std::int64_t>(hill);
  return {x, std::lerp(bump(number), bump(number + 1), share)};
}

std::int64_t Terrain::index_at(double x) const {
  const auto whole = [](double number) { return static_cast<std::int64_t>(std::floor(number)); };
  if (kind_ == TerrainKind::profile) {
    const std::vector<Vector2>& corners = profile_->corners;
    if (x < corners[0].x) return whole((x - corners[0].x) / smooth_width);
    if (x >= corners.back().x)
      return std::ssize(corners) - 1 + whole((x - corners.back().x) / smooth_width);
    return std::ranges::upper_bound(corners, x, {}, &Vector2::x) - corners.begin() - 1;
  }
  const std::int64_t stretch = whole((x - first_edge_) / width_);
  if (!has_obstacles()) return stretch;
  // Obstacles have the even numbers, and the track between them the odd ones.
  const auto [left, right] = obstacle(std::max<std::int64_t>(stretch, 0));
  if (stretch < 0) return whole((x - left.x) / smooth_width);
  return 2 * stretch + (x < left.x ? -1 : x < right.x ? 0 : 1);
}

Terrain::Tile Terrain::tile(std::int64_t index) const {
  if (has_obstacles() && index < 0) {
    const double left = obstacle(0).left.x + smooth_width * static_cast<double>(index);
    return {{left, 0}, {left + smooth_width, 0}};
  }
  if (has_obstacles()) {
    const Tile last = obstacle(index / 2);
    return index % 2 == 0 ? last : Tile{{last.right.x, 0}, {obstacle(index / 2 + 1).left.x, 0}};
  }
  Tile tile{corner(index), corner(index + 1)};
  if (kind_ == TerrainKind::steps) tile.left.y = tile.right.y;
  return tile;
}

double Terrain::height(double x) const {
  return kind_ == TerrainKind::flat ? 0 : height_on(tile(index_at(x)), x);
}

double Terrain::mean_height(double left, double right) const {
  double area = 0;
  for (std::int64_t index = index_at(left);; ++index) {
    const Tile piece = tile(index);
    const double from = std::max(left, piece.left.x);
    const double to = std::min(right, piece.right.x);
    if (to > from) area += (to - from) * height_on(piece, (from + to) / 2);
    if (to >= right) return area / (right - left);
  }
}

}  // namespace strider
