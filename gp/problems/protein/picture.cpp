#include <fmt/format.h>

#include <algorithm>

#include "gp/picture/painter.hpp"
#include "gp/problems/protein/fold.hpp"
#include "gp/problems/protein/protein.hpp"

namespace strider {
namespace {

void add_residue(Scene& scene, Point centre, double radius, bool is_h) {
  scene.add(Circle{centre, radius, colors::ink});
  if (!is_h) scene.add(Circle{centre, 0.78 * radius, colors::white});
}

void add_legend(Scene& scene, double y, std::size_t contacts) {
  add_residue(scene, {20, y}, 7, true);
  scene.add(Text{{33, y}, "H"});
  add_residue(scene, {70, y}, 7, false);
  scene.add(Text{{83, y}, "P"});
  scene.add(Circle{{122, y}, 9, colors::blue.faded(0.35)});
  scene.add(Text{{137, y}, "first residue"});
  scene.add(Line{{{245, y}, {265, y}}, colors::orange, 4});
  scene.add(Text{{274, y}, fmt::format("{} contact{}", contacts, contacts == 1 ? "" : "s")});
}

}  // namespace

std::string Protein::picture(const Solution& bonds) const {
  constexpr int width = 560;
  constexpr int legend_height = 36;
  const std::vector<Site> sites = sites_of(bonds);
  const auto [left, right] = std::ranges::minmax(sites, {}, &Site::x);
  const auto [bottom, top] = std::ranges::minmax(sites, {}, &Site::y);
  const auto columns = static_cast<double>(right.x - left.x + 1);
  const auto rows = static_cast<double>(top.y - bottom.y + 1);
  const double unit = std::min(48.0, width / std::max(columns, rows));
  std::vector<Point> points;
  points.reserve(sites.size());
  for (const Site site : sites) {
    points.push_back({(width - unit * columns) / 2 + unit * (site.x - left.x + 0.5),
                      unit * (top.y - site.y + 0.5)});
  }

  Scene scene{width, static_cast<int>(unit * rows) + legend_height};
  scene.add(Circle{points[0], 0.45 * unit, colors::blue.faded(0.35)});
  const std::vector<ResiduePair> contacts = contacts_of(sites, is_h_);
  for (const auto& [one, other] : contacts)
    scene.add(Line{{points[one], points[other]}, colors::orange, 0.08 * unit});
  scene.add(Line{points, colors::ink, 0.12 * unit});
  for (std::size_t i = 0; i < points.size(); ++i)
    add_residue(scene, points[i], 0.26 * unit, is_h_[i] != 0);
  add_legend(scene, unit * rows + legend_height / 2.0, contacts.size());
  return to_svg(scene);
}

}  // namespace strider
