#include "gp/picture/layout.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "gp/core/random.hpp"

namespace strider {
namespace {

using Place = std::complex<double>;

struct Spring {
  int a;
  int b;
  double length;
};

/// Turns the places so that the shortest springs lie along the axes, as those of a grid can.
void square_up(std::span<Place> places, std::span<const Spring> springs, double shortest) {
  Place lean;  // four times an angle is the same for all four sides of a square
  for (const auto& [a, b, length] : springs) {
    if (length == shortest) lean += std::polar(1.0, 4 * std::arg(places[a] - places[b]));
  }
  for (Place& place : places) place *= std::polar(1.0, -std::arg(lean) / 4);
}

}  // namespace

// Zheng, Pawar and Goodman's stochastic descent on stress: each spring in turn moves its ends
// towards its length, by a share that falls with time and with the length.
std::vector<Point> lay_out(int count, const std::function<double(int, int)>& distance) {
  constexpr int passes = 30;
  if (count < 2) return std::vector<Point>(count);
  Rng rng;
  std::vector<Place> places(count);
  std::vector<Spring> springs;
  for (int a = 0; a < count; ++a) {
    places[a] = Place{rng.uniform(), rng.uniform()};
    for (int b = 0; b < a; ++b) springs.push_back({a, b, distance(a, b)});
  }
  const auto [shortest, longest] = std::ranges::minmax(springs, {}, &Spring::length);
  for (int pass = 0; pass < passes; ++pass) {
    const double reach =
        longest.length * std::pow(0.2 * shortest.length / longest.length, pass / (passes - 1.0));
    rng.shuffle(springs);
    for (const auto& [a, b, length] : springs) {
      const Place span = places[a] - places[b];
      const double share = std::min(1.0, reach * reach / (length * length));
      const Place shift = span * (share / 2 * (1 - length / std::sqrt(std::norm(span) + 1e-18)));
      places[a] -= shift;
      places[b] += shift;
    }
  }
  square_up(places, springs, shortest.length);
  std::vector<Point> points(count);
  for (int i = 0; i < count; ++i) points[i] = {places[i].real(), places[i].imag()};
  return points;
}

Scene frame(std::span<Point> points, int pixels) {
  constexpr double margin = 28;
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  const Point size{right.x - left.x, bottom.y - top.y};
  const double scale = (pixels - 2 * margin) / std::max({size.x, size.y, 1e-9});
  for (Point& point : points)
    point = {margin + scale * (point.x - left.x), margin + scale * (point.y - top.y)};
  return {static_cast<int>(scale * size.x + 2 * margin),
          static_cast<int>(scale * size.y + 2 * margin)};
}

}  // namespace strider
