#include <algorithm>
#include <cmath>

#include "gp/picture/labels.hpp"
#include "gp/problems/ant/trail.hpp"

namespace strider::ant {

Scene draw_trail(const Trail& trail, std::span<const int> path) {
  constexpr int pixels = 544;
  constexpr double legend_height = 30;  // pixels
  constexpr int most_marks = 20'000;
  const double size = static_cast<double>(pixels) / std::max({trail.width, trail.height, 16});
  const double height = size * trail.height;
  Scene scene{pixels, static_cast<int>(height + legend_height)};
  scene.add(Box{{0, 0}, size * trail.width, height, colors::faint.faded(0.4)});
  const auto centre = [&](int cell) {
    const auto [row, column] = std::div(cell, trail.width);
    return Point{size * (column + 0.5), size * (row + 0.5)};
  };
  std::vector<bool> visited(trail.cells.size());
  for (const int cell : path) visited[cell] = true;
  for (int cell = 0, marks = 0; cell < std::ssize(trail.cells) && marks < most_marks; ++cell) {
    if (trail.cells[cell] == Cell::empty) continue;
    ++marks;
    const Point at = centre(cell);
    const Color color = trail.cells[cell] == Cell::gap ? colors::muted.faded(0.25)
                        : visited[cell]                ? colors::green.faded(0.7)
                                                       : colors::red;
    scene.add(
        Box{{at.x - 0.45 * size, at.y - 0.45 * size}, 0.9 * size, 0.9 * size, color, 0.15 * size});
  }
  // The line breaks where the ant leaves by one edge and comes back at the other.
  Line line{{}, colors::blue, std::max(size / 8, 1.0)};
  for (const int cell : path.first(std::min<std::size_t>(path.size(), most_marks))) {
    const Point at = centre(cell);
    if (!line.points.empty() &&
        std::hypot(at.x - line.points.back().x, at.y - line.points.back().y) > 1.5 * size) {
      scene.add(line);
      line.points.clear();
    }
    line.points.push_back(at);
  }
  scene.add(line);
  scene.add(Circle{centre(path.back()), std::max(0.3 * size, 3.0), colors::ink});
  draw_legend(scene, {8, scene.height - legend_height / 2},
              {{"eaten", colors::green},
               {"missed", colors::red},
               {"path", colors::blue},
               {"the ant, at the end", colors::ink}});
  return scene;
}

}  // namespace strider::ant
