#include "gp/operators/hypervolume.hpp"

#include <algorithm>

namespace strider {
namespace {

using Points = std::vector<std::vector<double>>;

double dominated_area(Points points, std::span<const double> reference) {
  std::ranges::sort(points);
  double area = 0;
  for (double ceiling = reference[1]; const std::vector<double>& point : points) {
    area += (reference[0] - point[0]) * std::max(ceiling - point[1], 0.0);
    ceiling = std::min(ceiling, point[1]);
  }
  return area;
}

void add_unless_dominated(Points& points, const std::vector<double>& point) {
  const auto covers = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::ranges::equal(a, b, std::less_equal());
  };
  if (std::ranges::any_of(points, [&](const auto& other) { return covers(other, point); })) return;
  std::erase_if(points, [&](const auto& other) { return covers(point, other); });
  points.push_back(point);
}

/// While, Bradstreet and Barone's method: in the order of the last objective, each point adds its
/// own box, less what the points before it cover of that.
double dominated_volume(Points points, std::span<const double> reference) {
  if (reference.size() == 2) return dominated_area(std::move(points), reference);
  std::ranges::sort(points, {}, [](const std::vector<double>& point) { return point.back(); });
  const auto base = reference.first(reference.size() - 1);
  double volume = 0;
  Points earlier;
  std::vector<double> corner(base.size());
  for (std::vector<double>& point : points) {
    const double height = reference.back() - point.back();
    point.pop_back();
    double box = 1;
    for (std::size_t k = 0; k < base.size(); ++k) box *= base[k] - point[k];
    Points shared;
    for (const std::vector<double>& other : earlier) {
      std::ranges::transform(point, other, corner.begin(), std::ranges::max);
      add_unless_dominated(shared, corner);
    }
    volume += height * (box - dominated_volume(std::move(shared), base));
    add_unless_dominated(earlier, point);
  }
  return volume;
}

}  // namespace

double hypervolume(std::vector<std::vector<double>> points, std::span<const double> reference) {
  std::erase_if(points, [&](const std::vector<double>& point) {
    return !std::ranges::equal(point, reference, std::less());
  });
  return dominated_volume(std::move(points), reference);
}

}  // namespace strider
