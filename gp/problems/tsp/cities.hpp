#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace strider::tsp {

using City = std::int32_t;
using Length = std::int64_t;
using Site = std::array<double, 3>;
using Edge = std::array<City, 2>;

/// The cities of a tour, in order.
using Order = std::vector<City>;

inline constexpr City no_city = -1;
inline constexpr City most_cities = 10'000'000;
inline constexpr std::size_t most_in_matrix = 5000;  // to read their distances takes 300 MB

/// The length of an edge that no tour may have.
inline constexpr Length forbidden = Length{1} << 40;

/// Edges fit in 32 bits, and no coordinate within this limit makes one that does not.
inline constexpr double largest_coordinate = 3e8;

enum class Metric : std::uint8_t {
  euclidean,  ///< rounded to the nearest whole number, as are manhattan and maximum
  ceiling,
  att,
  manhattan,
  maximum,
  geo,     ///< TSPLIB's kilometres; sites are latitude and longitude in radians
  sphere,  ///< decimetres on a great circle, from the same sites
  matrix,
  twins,  ///< the matrix leads from odd cities to even ones; see twins.hpp
};

/// An instance as it was read.
struct Instance {
  std::string name;
  City count = 0;
  Metric metric = Metric::euclidean;
  std::vector<Site> sites;           ///< with a matrix they are only for drawing, and optional
  std::vector<std::int32_t> matrix;  ///< by rows, in full
  std::vector<Edge> fixed;           ///< for each city, those it must lie beside; may be empty
  double scale = 1;                  ///< lengths in one of the user's units
  std::vector<std::string> names;    ///< in the order of the input; empty if it gives none
  Length offset = 0;                 ///< added to the length of every tour
  Site origin{};                     ///< the input's coordinates are origin + site / stretch
  double stretch = 1;
};

/// Puts `city` in the first free place of a pair.
inline void attach(Edge& pair, City city) { pair[pair[0] == no_city ? 0 : 1] = city; }

/// The member of a pair that is not `city`.
inline City other_than(const Edge& pair, City city) { return pair[pair[0] == city ? 1 : 0]; }

/// The distances. Cities are numbered anew, so that those near each other are near in memory too.
class Cities {
 public:
  explicit Cities(Instance instance);

  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] City count() const { return instance_.count; }

  /// A city's place in the input, from 0.
  [[nodiscard]] City label(City city) const { return labels_[city]; }

  /// The city at each place in the input.
  [[nodiscard]] std::vector<City> numbers() const;

  [[nodiscard]] Length distance(City a, City b) const {
    if (instance_.metric != Metric::euclidean) return other_distance(a, b);
    return nearest_whole(std::sqrt(squared_gap(a, b)));
  }

  [[nodiscard]] bool is_fixed(City a, City b) const {
    return !instance_.fixed.empty() && (instance_.fixed[a][0] == b || instance_.fixed[a][1] == b);
  }

  /// What removing an edge gains. For a fixed one it is a loss that nothing makes up for.
  [[nodiscard]] Length saving(City a, City b) const {
    return is_fixed(a, b) ? -(Length{1} << 56) : distance(a, b);
  }

  [[nodiscard]] Length length(const Order& order) const;
  [[nodiscard]] double in_units(Length length) const {
    return static_cast<double>(length + instance_.offset) / instance_.scale;
  }

  /// Whether some way is not as long as the way back.
  [[nodiscard]] bool is_directed() const { return is_directed_; }
  [[nodiscard]] bool has_twins() const { return instance_.metric == Metric::twins; }
  [[nodiscard]] bool is_tabular() const { return instance_.metric >= Metric::matrix; }

  [[nodiscard]] bool is_on_globe() const {
    return instance_.metric == Metric::geo || instance_.metric == Metric::sphere;
  }

 private:
  /// TSPLIB's rounding, for x >= 0.
  static Length nearest_whole(double x) {
    return static_cast<Length>(x + 0.5);  // NOLINT(bugprone-incorrect-roundings)
  }

  [[nodiscard]] double squared_gap(City a, City b) const {
    const Site& p = instance_.sites[a];
    const Site& q = instance_.sites[b];
    return (p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1]) +
           (p[2] - q[2]) * (p[2] - q[2]);
  }

  [[nodiscard, gnu::pure]] Length other_distance(City a, City b) const;
  void renumber();
  void tabulate();

  Instance instance_;
  std::vector<City> labels_;
  bool is_directed_ = false;
};

/// The corners of the smallest box around some sites.
struct Bounds {
  explicit Bounds(const std::vector<Site>& sites);

  [[nodiscard]] double longest_side() const;

  Site low;
  Site high;
};

/// For each number in a permutation, its place.
std::vector<City> places_in(const Order& order);

}  // namespace strider::tsp
