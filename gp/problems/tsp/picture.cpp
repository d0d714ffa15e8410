#include <algorithm>
#include <ranges>

#include "gp/picture/painter.hpp"
#include "gp/problems/tsp/tsp.hpp"

namespace strider::tsp {
namespace {

/// Places cities of which only the distances are known, by Faloutsos and Lin's FastMap: each axis
/// runs between two cities that are far apart in what the axes before it leave unexplained.
std::vector<Site> sites_from_distances(const Cities& cities) {
  std::vector<Site> sites(cities.count());
  for (const int axis : {0, 1}) {
    const auto square = [&](City a, City b) {
      const auto distance = static_cast<double>(cities.distance(a, b));
      const double explained = axis == 0 ? 0 : sites[a][0] - sites[b][0];
      return distance * distance - explained * explained;
    };
    const auto farthest = [&](City from) {
      return std::ranges::max(std::views::iota(0, cities.count()), {},
                              [&](City to) { return square(from, to); });
    };
    const City a = farthest(0);
    const City b = farthest(a);
    if (square(a, b) <= 0) break;
    for (City city = 0; city < cities.count(); ++city)
      sites[city][axis] = (square(a, city) - square(b, city)) / (2 * std::sqrt(square(a, b)));
  }
  return sites;
}

/// The globe is drawn north up, and true to scale at the middle latitude.
std::vector<Site> flat_sites(const Cities& cities) {
  std::vector<Site> sites = cities.instance().sites;
  if (sites.empty()) return sites_from_distances(cities);
  if (cities.is_on_globe()) {
    const Bounds bounds(sites);
    const double narrowing = std::cos((bounds.low[0] + bounds.high[0]) / 2);
    for (Site& site : sites) site = {site[1] * narrowing, site[0]};
  }
  for (Site& site : sites) site[2] = 0;
  return sites;
}

}  // namespace

/// Fixed edges are orange. A large tour has no dots, and skips cities that the eye cannot part.
std::string Tsp::picture(const Order& order) const {
  constexpr double side = 720;
  constexpr double margin = 12;
  constexpr City most_dots = 3000;
  const std::vector<Site> sites = flat_sites(cities_);
  const Bounds bounds(sites);
  const double zoom = side / std::max(bounds.longest_side(), 1e-100);
  const auto point = [&](City city) {
    return Point{margin + zoom * (sites[city][0] - bounds.low[0]),
                 margin + zoom * (bounds.high[1] - sites[city][1])};
  };
  const auto pixels = [&](int axis) {
    return static_cast<int>(2 * margin + zoom * (bounds.high[axis] - bounds.low[axis]));
  };
  const double spacing = side / std::sqrt(cities_.count());
  const double shortest_stroke = cities_.count() > 50'000 ? 4 : 0;
  Line tour{{point(order.back())}, colors::blue, std::clamp(spacing / 12, 0.6, 2.0)};
  for (const City city : order) {
    const Point to = point(city);
    const Point from = tour.points.back();
    if (std::hypot(to.x - from.x, to.y - from.y) >= shortest_stroke) tour.points.push_back(to);
  }
  Scene scene{pixels(0), pixels(1)};
  scene.add(tour);
  for (City previous = order.back(); const City city : order) {
    if (cities_.is_fixed(previous, city))
      scene.add(Line{{point(previous), point(city)}, colors::orange, 1.5 * tour.width});
    previous = city;
  }
  for (City city = 0; city < cities_.count() && cities_.count() <= most_dots; ++city)
    scene.add(Circle{point(city), 1.4 * tour.width, colors::ink});
  return to_svg(scene);
}

}  // namespace strider::tsp
