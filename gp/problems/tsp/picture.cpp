#include <algorithm>
#include <limits>
#include <numbers>
#include <ranges>
#include <span>

#include "gp/picture/labels.hpp"
#include "gp/picture/painter.hpp"
#include "gp/problems/tsp/tsp.hpp"

namespace strider::tsp {
namespace {

constexpr City most_dots = 3000;
constexpr City most_labelled = 60;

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
      City best = 0;
      for (City to = 1; to < cities.count(); ++to) {
        if (square(from, to) > square(from, best)) best = to;
      }
      return best;
    };
    // Seen from an end of the first axis, a grid of roads leaves nothing unexplained.
    const auto middle =
        std::ranges::min_element(sites, {}, [](const Site& site) { return std::abs(site[0]); });
    const City a = farthest(static_cast<City>(middle - sites.begin()));
    const City b = farthest(a);
    if (square(a, b) <= 0) break;
    for (City city = 0; city < cities.count(); ++city)
      sites[city][axis] = (square(a, city) - square(b, city)) / (2 * std::sqrt(square(a, b)));
  }
  return sites;
}

/// Where the cities lie in the picture. The globe is drawn north up, and true to scale at the
/// middle latitude.
class Chart {
 public:
  explicit Chart(const Cities& cities) {
    const double side = cities.count() <= 20 ? 370 : 720;
    const double margin = cities.count() <= most_labelled ? 48 : 12;
    std::vector<Site> sites = cities.instance().sites;
    if (sites.empty()) sites = sites_from_distances(cities);
    const Bounds before(sites);
    const double narrowing = std::cos((before.low[0] + before.high[0]) / 2);
    for (Site& site : sites)
      site = cities.is_on_globe() ? Site{site[1] * narrowing, site[0]} : Site{site[0], site[1]};
    const Bounds bounds(sites);
    const double zoom = side / std::max(bounds.longest_side(), 1e-100);
    for (const Site& site : sites) {
      points.push_back(
          {margin + zoom * (site[0] - bounds.low[0]), margin + zoom * (bounds.high[1] - site[1])});
    }
    width = static_cast<int>(2 * margin + zoom * (bounds.high[0] - bounds.low[0]));
    height = static_cast<int>(2 * margin + zoom * (bounds.high[1] - bounds.low[1]));
    if (cities.is_on_globe()) girth_ = 2 * std::numbers::pi * narrowing * zoom;
  }

  /// Draws a line, whose strokes leave by the side where that is the shorter way round the globe.
  void draw(const Line& line, Scene& scene) const {
    Line part{{line.points[0]}, line.color, line.width};
    for (const Point to : std::span(line.points).subspan(1)) {
      const Point from = part.points.back();
      if (std::abs(to.x - from.x) > girth_ / 2) {
        const double shift = std::copysign(girth_, to.x - from.x);
        part.points.push_back({to.x - shift, to.y});
        scene.add(part);
        part.points = {{from.x + shift, from.y}};
      }
      part.points.push_back(to);
    }
    scene.add(part);
  }

  std::vector<Point> points;
  int width = 0;
  int height = 0;

 private:
  double girth_ = std::numeric_limits<double>::infinity();  ///< in pixels
};

/// Near the end of a leg.
Line arrowhead(Point from, Point to, double width) {
  const double angle = std::atan2(from.y - to.y, from.x - to.x);
  const double size = std::min(4 * width, std::hypot(from.x - to.x, from.y - to.y) / 3);
  const auto back = [&](Point tip, double turn) {
    return Point{tip.x + size * std::cos(angle + turn), tip.y + size * std::sin(angle + turn)};
  };
  const Point tip = back(to, 0);
  return {{back(tip, 0.5), tip, back(tip, -0.5)}, colors::blue, width};
}

}  // namespace

/// Fixed edges are orange. A large tour has no dots, and skips cities that the eye cannot part.
std::string Tsp::picture(const Order& order) const {
  const Chart chart(cities_);
  const std::vector<Point>& points = chart.points;
  const double shortest_stroke = cities_.count() > 50'000 ? 4 : 0;
  const double width = std::clamp(60 / std::sqrt(cities_.count()), 0.6, 2.0);
  Line tour{{points[route_.is_open ? order.front() : order.back()]}, colors::blue, width};
  for (const City city : order) {
    const Point to = points[city];
    const Point from = tour.points.back();
    if (std::hypot(to.x - from.x, to.y - from.y) >= shortest_stroke) tour.points.push_back(to);
  }
  Scene scene{chart.width, chart.height};
  chart.draw(tour, scene);
  for (City previous = order.back(); const City city : order) {
    if (cities_.is_fixed(previous, city))
      chart.draw({{points[previous], points[city]}, colors::orange, 1.5 * width}, scene);
    previous = city;
  }
  if (cities_.count() <= most_dots) {
    const Order stops = itinerary(order);
    if (route_.is_open || cities_.is_directed()) {
      for (const auto [from, to] : stops | std::views::pairwise)
        scene.add(arrowhead(points[from], points[to], width));
    }
    for (const Point point : points) scene.add(Circle{point, 1.4 * width, colors::ink});
  }
  const std::vector<std::string>& names = cities_.instance().names;
  for (City city = 0; city < cities_.count() && cities_.count() <= most_labelled; ++city) {
    const City label = cities_.label(city);
    scene.add(shortened({{points[city].x, points[city].y - 12},
                         names.empty() ? std::to_string(label + 1) : names[label],
                         12,
                         colors::ink,
                         Align::center},
                        94));
  }
  return to_svg(scene);
}

PartList Tsp::parts(const Order& order) const {
  constexpr double reach = 6;  // px
  if (cities_.count() > most_dots) return {};
  const Chart chart(cities_);
  const std::vector<City> cities = cities_.numbers();
  const std::vector<std::string>& names = cities_.instance().names;
  PartList parts{{"stop", "number"}};
  if (!names.empty()) parts.columns.emplace_back("name");
  for (const std::int64_t label : datum(order)) {
    const Point point = chart.points[cities[label]];
    parts.rows.push_back({{std::to_string(parts.rows.size() + 1), std::to_string(label + 1)},
                          {point.x - reach, point.y - reach, 2 * reach, 2 * reach}});
    if (!names.empty()) parts.rows.back().cells.push_back(names[label]);
  }
  return parts;
}

}  // namespace strider::tsp
