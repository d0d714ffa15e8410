#include "render/landscape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/theme.hpp"

namespace strider {
namespace {

/// Everything below an outline that runs from left to right.
Polygon filled_below(std::vector<Point> outline, const Clip& area, Color color) {
  const double bottom = std::ranges::max(outline, {}, &Point::y).y + area.height;
  outline.push_back({outline.back().x, bottom});
  outline.push_back({outline.front().x, bottom});
  return {std::move(outline), color};
}

/// `nearness` is the share of the camera's motion that the hills show.
void draw_hills(Scene& scene, const Camera& camera, double nearness, double rise, Color color) {
  constexpr double spacing = 12;  // pixels
  const Clip& area = camera.area;
  const double passed = nearness * camera.left() * camera.scale;
  std::vector<Point> outline;
  for (int i = 0; spacing * (i - 1) < area.width; ++i) {
    const double along = (passed + spacing * i) / area.height + 40 * nearness;
    const double swell = 1 + 0.3 * std::sin(2.1 * along) + 0.14 * std::sin(5.3 * along + 1);
    outline.push_back(
        {area.corner.x + spacing * i, area.corner.y + area.height * (0.85 - rise * swell)});
  }
  scene.add(filled_below(std::move(outline), area, color));
}

/// Tiles can be a kilometre long, so their ends are brought near the view.
std::vector<Point> surface_of(const Terrain& terrain, const Camera& camera) {
  const double left = camera.left() - 1;
  const double right = camera.right() + 1;
  std::vector<Point> surface;
  for (auto index = terrain.index_at(left); index <= terrain.index_at(right); ++index) {
    const Terrain::Tile tile = terrain.tile(index);
    if (tile.left.x == tile.right.x) continue;
    for (const double x : {std::max(tile.left.x, left), std::min(tile.right.x, right)}) {
      const double share = (x - tile.left.x) / (tile.right.x - tile.left.x);
      surface.push_back(camera({x, std::lerp(tile.left.y, tile.right.y, share)}));
    }
  }
  return surface;
}

/// 1, 5, 10, 50 ... metres: the least that spans `pixels`.
std::int64_t round_spacing(double pixels, double scale) {
  std::int64_t metres = 1;
  for (int i = 0; static_cast<double>(metres) * scale < pixels; ++i) metres *= i % 2 == 0 ? 5 : 2;
  return metres;
}

void draw_marks(Scene& scene, const Camera& camera, const Terrain& terrain, double em) {
  const std::int64_t marked = round_spacing(0.6 * em, camera.scale);
  const std::int64_t labelled = round_spacing(4 * em, camera.scale);
  const auto first = static_cast<std::int64_t>(camera.left()) / labelled * labelled - labelled;
  for (std::int64_t metre = first; static_cast<double>(metre) < camera.right() + 1;
       metre += marked) {
    const auto x = static_cast<double>(metre);
    const Point top = camera({x, terrain.level(x)});
    if (terrain.height(x) < terrain.level(x)) continue;  // over a gap
    const bool is_major = metre % 5 == 0;
    const Color color = is_major ? colors::white : theme::caption;
    scene.add(Line{{{top.x, top.y + 0.4 * em}, {top.x, top.y + 0.75 * em}}, color, 0.11 * em});
    if (metre % labelled != 0) continue;
    scene.add(Text{{top.x, top.y + 1.45 * em},
                   fmt::format("{}{}", metre, is_major ? " m" : ""),
                   0.85 * em,
                   color,
                   Align::center,
                   is_major});
  }
}

}  // namespace

void draw_landscape(Scene& scene, const Camera& camera, const Terrain& terrain, double em) {
  const Clip& area = camera.area;
  scene.add(area);
  scene.add(Box{area.corner, area.width, area.height, theme::sky});
  draw_hills(scene, camera, 0.03, 0.33, theme::far_hills);
  draw_hills(scene, camera, 0.1, 0.17, theme::near_hills);

  std::vector<Point> surface = surface_of(terrain, camera);
  scene.add(filled_below(surface, area, theme::ground));
  const double thickness = 0.3 * em;
  for (Point& point : surface) point.y += thickness / 2;
  scene.add(Line{std::move(surface), theme::turf, thickness});
  draw_marks(scene, camera, terrain, em);
}

}  // namespace strider
