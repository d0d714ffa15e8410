#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "gp/picture/labels.hpp"
#include "gp/picture/layout.hpp"
#include "gp/picture/painter.hpp"
#include "gp/problems/color/coloring.hpp"

namespace strider {
namespace {

constexpr Vertex most_drawn = 2000;
constexpr std::size_t most_lines = 4000;

/// The number of edges on the shortest way from `from` to each vertex, or -1.
std::vector<int> hops_from(const Graph& graph, Vertex from) {
  std::vector<int> hops(graph.size(), -1);
  std::vector<Vertex> queue{from};
  hops[from] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Vertex other : graph.neighbours(queue[next])) {
      if (hops[other] >= 0) continue;
      hops[other] = hops[queue[next]] + 1;
      queue.push_back(other);
    }
  }
  return hops;
}

std::vector<Point> by_distance(const Graph& graph) {
  std::vector<std::vector<int>> hops(graph.size());
  int longest = 1;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
    longest = std::max(longest, std::ranges::max(hops[vertex] = hops_from(graph, vertex)));
  return lay_out(graph.size(),
                 [&](int a, int b) { return hops[a][b] < 0 ? longest / 2 + 1 : hops[a][b]; });
}

/// Round a circle, with each class together and a gap after it.
std::vector<Point> by_color(std::span<const Hue> colors) {
  std::vector<Vertex> order(colors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Vertex vertex) { return colors[vertex]; });
  const auto places = static_cast<double>(colors.size() + std::ranges::max(colors) + 1);
  std::vector<Point> points(colors.size());
  for (int place = 0; const Vertex vertex : order) {
    const double angle = 2 * std::numbers::pi * (place++ + colors[vertex]) / places;
    points[vertex] = {std::sin(angle), -std::cos(angle)};
  }
  return points;
}

std::vector<Point> positions(const Graph& graph, std::span<const Hue> colors) {
  std::vector<Point> points;
  for (const Graph::Region& region : graph.regions()) points.push_back(region.centre);
  if (!points.empty()) return points;
  const bool tangled = graph.size() > 600 || graph.edge_count() > 5 * colors.size();
  return tangled ? by_color(colors) : by_distance(graph);
}

/// Edges in conflict are red, and lie on top. Of very many edges a sample is drawn.
void add_edges(Scene& scene, const Graph& graph, std::span<const Hue> hues,
               std::span<const Point> points) {
  const double share =
      static_cast<double>(most_lines) / static_cast<double>(graph.edge_count() + 1);
  const Color grey = colors::muted.faded(std::clamp(share / 20, 0.1, 0.7));
  std::vector<Line> conflicts;
  Rng rng;
  for (Vertex a = 0; a < graph.size(); ++a) {
    for (const Vertex b : graph.neighbours(a)) {
      if (b > a) continue;
      if (hues[a] == hues[b] && conflicts.size() < most_lines) {
        // A bend shows it even between vertices that lie side by side on the circle.
        const Point bend{std::lerp((points[a].x + points[b].x) / 2, scene.width / 2.0, 0.08),
                         std::lerp((points[a].y + points[b].y) / 2, scene.height / 2.0, 0.08)};
        conflicts.push_back({{points[a], bend, points[b]}, colors::red, 2.5});
      } else if (rng.chance(share)) {
        scene.add(Line{{points[a], points[b]}, grey});
      }
    }
  }
  for (Line& line : conflicts) scene.add(std::move(line));
}

}  // namespace

std::string Coloring::picture(const Solution& solution) const {
  const std::vector<Hue>& hues = answer(solution);
  std::vector<Point> points = positions(graph_, hues);
  Scene scene = frame(points, graph_.regions().size() > 20 ? 860 : 600);
  add_edges(scene, graph_, hues, points);
  const bool labelled = graph_.size() <= 64;
  const double radius = labelled ? 14 : std::clamp(800.0 / graph_.size(), 4.5, 8.0);
  for (Vertex vertex = 0; vertex < graph_.size(); vertex += graph_.size() / most_drawn + 1) {
    scene.add(Circle{points[vertex], radius, series_color(hues[vertex])});
    if (!labelled) continue;
    if (!names_.empty() && names_[vertex].size() > 4) {
      const Point below{points[vertex].x, points[vertex].y + radius + 8};
      scene.add(shortened({below, names_[vertex], 12, colors::ink, Align::center}, 80));
      continue;
    }
    const std::string name = !names_.empty()            ? names_[vertex]
                             : graph_.regions().empty() ? std::to_string(vertex + 1)
                                                        : graph_.regions()[vertex].name;
    scene.add(Text{points[vertex], name, name.size() > 2 ? 9.0 : 12.0, colors::white, Align::center,
                   true});
  }
  return to_svg(scene);
}

}  // namespace strider
