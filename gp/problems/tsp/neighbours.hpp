#pragma once

#include <span>

#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

struct Neighbour {
  City city;
  std::int32_t distance;
};

/// For each of some cities, a few of the others that are near it, the nearest first.
class Neighbours {
 public:
  static constexpr std::size_t longest_list = 32;

  /// The `count` nearest among `members`, or all if they are fewer.
  static Neighbours nearest(const Cities& cities, const std::vector<City>& members, int count);

  /// For every city the `count` nearest, the nearest in each quadrant around it, and those that
  /// list it for either reason. So the lists lead both out of a cluster and into it.
  static Neighbours all_around(const Cities& cities, int count);

  /// `member` counts the members from 0; where they are all cities, it is the city.
  [[nodiscard]] std::span<const Neighbour> of(City member) const {
    return {lists_.data() + starts_[member], lists_.data() + starts_[member + 1]};
  }

  /// The sum of the lists' lengths.
  [[nodiscard]] std::size_t size() const { return lists_.size(); }

 private:
  Neighbours() = default;

  Neighbours(const Cities& cities, const std::vector<City>& members, int count, bool quadrants);

  /// Makes a list of the entries that follow the last one.
  void end_list();
  [[nodiscard]] Neighbours made_mutual() const;

  std::vector<Neighbour> lists_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace strider::tsp
