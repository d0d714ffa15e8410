#include "gp/problems/tsp/cities.hpp"

#include <boost/sort/spreadsort/integer_sort.hpp>

#include <algorithm>
#include <numeric>

namespace strider::tsp {
namespace {

/// The 16 bits of a number, with a zero before each.
std::uint64_t spread(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

/// The cities along a Z-order curve.
Order curve_order(const std::vector<Site>& sites) {
  const Bounds bounds(sites);
  const double side = std::max(bounds.longest_side(), 1e-300);
  std::vector<std::uint64_t> keys;
  keys.reserve(sites.size());
  for (const Site& site : sites) {
    const auto cell = [&](int axis) {
      return spread(static_cast<std::uint32_t>((site[axis] - bounds.low[axis]) / side * 65535));
    };
    keys.push_back((cell(0) << 1 | cell(1)) << 32 | keys.size());
  }
  boost::sort::spreadsort::integer_sort(keys.begin(), keys.end());
  return {keys.begin(), keys.end()};  // the low halves
}

/// TSPLIB's formula, to the letter: its published lengths depend on how it rounds.
Length geo_distance(const Site& p, const Site& q) {
  const double q1 = std::cos(p[1] - q[1]);
  const double q2 = std::cos(p[0] - q[0]);
  const double q3 = std::cos(p[0] + q[0]);
  const double cosine = std::clamp(0.5 * ((1 + q1) * q2 - (1 - q1) * q3), -1.0, 1.0);
  return static_cast<Length>(6378.388 * std::acos(cosine) + 1);
}

/// The haversine formula, in radians.
double central_angle(const Site& p, const Site& q) {
  const double north = std::sin((p[0] - q[0]) / 2);
  const double east = std::sin((p[1] - q[1]) / 2);
  const double square = north * north + std::cos(p[0]) * std::cos(q[0]) * east * east;
  return 2 * std::asin(std::sqrt(std::clamp(square, 0.0, 1.0)));
}

Length rounded_up(double x) {
  const auto whole = static_cast<Length>(x);
  return whole + (static_cast<double>(whole) < x ? 1 : 0);
}

}  // namespace

Bounds::Bounds(const std::vector<Site>& sites) : low(sites[0]), high(sites[0]) {
  for (const Site& site : sites) {
    for (std::size_t axis = 0; axis < site.size(); ++axis) {
      low[axis] = std::min(low[axis], site[axis]);
      high[axis] = std::max(high[axis], site[axis]);
    }
  }
}

double Bounds::longest_side() const {
  return std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
}

std::vector<City> places_in(const Order& order) {
  std::vector<City> places(order.size());
  for (City place = 0; const City city : order) places[city] = place++;
  return places;
}

Cities::Cities(Instance instance) : instance_(std::move(instance)), labels_(count()) {
  constexpr City most_tabulated = 1500;
  std::iota(labels_.begin(), labels_.end(), 0);
  if (!is_tabular()) renumber();
  for (City a = 0; instance_.metric == Metric::matrix && !is_directed_ && a < count(); ++a) {
    for (City b = 0; b < a; ++b) is_directed_ |= distance(a, b) != distance(b, a);
  }
  if (is_on_globe() && count() <= most_tabulated) tabulate();
}

std::vector<City> Cities::numbers() const { return places_in(labels_); }

void Cities::renumber() {
  labels_ = curve_order(instance_.sites);
  const auto reorder = [&]<class T>(std::vector<T>& items) {
    const std::vector<T> before = items;
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = before[labels_[i]];
  };
  reorder(instance_.sites);
  if (instance_.fixed.empty()) return;
  reorder(instance_.fixed);
  const std::vector<City> new_numbers = numbers();
  for (Edge& partners : instance_.fixed) {
    for (City& partner : partners) partner = partner == no_city ? no_city : new_numbers[partner];
  }
}

/// A distance on the globe takes several calls of trigonometry.
void Cities::tabulate() {
  const auto n = static_cast<std::size_t>(count());
  std::vector<std::int32_t> matrix(n * n);
  for (City a = 0; a < count(); ++a) {
    for (City b = 0; b < a; ++b) matrix[a * n + b] = matrix[b * n + a] = distance(a, b);
  }
  instance_.matrix = std::move(matrix);
}

Length Cities::other_distance(City a, City b) const {
  constexpr double earth_radius = 63'710'088;  // the mean one, in dm
  if (has_twins()) {
    if ((a ^ b) % 2 == 0) return forbidden;
    if (a % 2 == 0) std::swap(a, b);
    return instance_.matrix[static_cast<std::size_t>(a / 2) * (count() / 2) + b / 2];
  }
  if (!instance_.matrix.empty()) return instance_.matrix[static_cast<std::size_t>(a) * count() + b];
  const Site& p = instance_.sites[a];
  const Site& q = instance_.sites[b];
  const auto gap = [&](int axis) { return std::abs(p[axis] - q[axis]); };
  switch (instance_.metric) {
    case Metric::ceiling:
      return rounded_up(std::sqrt(squared_gap(a, b)));
    case Metric::att:
      return rounded_up(std::sqrt(squared_gap(a, b) / 10));
    case Metric::manhattan:
      return nearest_whole(gap(0) + gap(1) + gap(2));
    case Metric::maximum:
      return nearest_whole(std::max({gap(0), gap(1), gap(2)}));
    case Metric::geo:
      return a == b ? 0 : geo_distance(p, q);
    default:
      return nearest_whole(earth_radius * central_angle(p, q));
  }
}

Length Cities::length(const Order& order) const {
  Length total = 0;
  for (City previous = order.back(); const City city : order) {
    total += distance(previous, city);
    previous = city;
  }
  return total;
}

}  // namespace strider::tsp
