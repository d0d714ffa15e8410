#include <algorithm>
#include <cmath>

#include "gp/picture/layout.hpp"
#include "gp/picture/painter.hpp"
#include "gp/problems/qap/qap.hpp"

namespace strider {
namespace {

using Matrix = SquareMatrix<std::int64_t>;

/// The size of what passes between two items, both ways.
double between(const Matrix& matrix, int i, int j) {
  return static_cast<double>(std::abs(matrix[i][j]) + std::abs(matrix[j][i]));
}

/// The mean entry against the root of the mean square. Distances are far more even than flows.
double evenness(const Matrix& matrix) {
  double sum = 0;
  double squares = 1e-9;
  for (int i = 0; i < matrix.size(); ++i) {
    for (int j = 0; j < i; ++j) {
      sum += between(matrix, i, j);
      squares += between(matrix, i, j) * between(matrix, i, j);
    }
  }
  return sum / std::sqrt(squares);
}

struct Flow {
  double size;
  int from;
  int to;
};

/// The largest flows, the very largest last.
std::vector<Flow> main_flows(const Matrix& matrix) {
  std::vector<Flow> flows;
  for (int i = 0; i < matrix.size(); ++i) {
    for (int j = 0; j < i; ++j) {
      if (between(matrix, i, j) > 0) flows.push_back({between(matrix, i, j), i, j});
    }
  }
  std::ranges::stable_sort(flows, {}, &Flow::size);
  flows.erase(flows.begin(),
              flows.end() - std::min<std::ptrdiff_t>(std::ssize(flows), 3 * matrix.size()));
  return flows;
}

}  // namespace

/// A floor plan: the locations lie as their distances say, each with the number of its facility,
/// and the largest flows are lines. A good layout has its thick lines short.
std::string Qap::picture(const Solution& places) const {
  const int n = instance_.size();
  const bool flows_first = evenness(instance_.a) <= evenness(instance_.b);
  const Matrix& distances = flows_first ? instance_.b : instance_.a;
  std::vector<int> home(n);
  for (int i = 0; i < n; ++i) home[flows_first ? i : places[i]] = flows_first ? places[i] : i;

  double longest = 1;
  for (int i = 0; i < n * n; ++i) longest = std::max(longest, between(distances, i / n, i % n));
  const double elbow_room = 0.4 * longest / std::sqrt(n);
  std::vector<Point> points =
      lay_out(n, [&](int i, int j) { return between(distances, i, j) + elbow_room; });
  Scene scene = frame(points, 640);
  const std::vector<Flow> flows = main_flows(flows_first ? instance_.a : instance_.b);
  for (const auto& [size, from, to] : flows) {
    const double share = size / flows.back().size;
    const double width = 0.8 + share * std::min(6.0, 30 / std::sqrt(n));
    scene.add(Line{
        {points[home[from]], points[home[to]]}, colors::orange.faded(0.3 + 0.4 * share), width});
  }
  const double radius = std::min(14.0, 110 / std::sqrt(n));
  for (int facility = 0; facility < n; ++facility) {
    const Point centre = points[home[facility]];
    scene.add(Circle{centre, radius, colors::blue});
    if (n <= 150)
      scene.add(Text{centre, std::to_string(facility + 1), 0.9 * radius, colors::white,
                     Align::center, true});
  }
  return to_svg(scene);
}

}  // namespace strider
