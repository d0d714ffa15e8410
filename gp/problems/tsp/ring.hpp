#pragma once

#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// A tour in plain arrays, for one that is read far more often than it is changed.
struct Ring {
  explicit Ring(Order cities)
      : order(std::move(cities)), positions(places_in(order)), links(order.size()) {
    for (City position = 0; position < size(); ++position) relink(position);
  }

  [[nodiscard]] City size() const { return static_cast<City>(order.size()); }

  void relink(City position) {
    const City before = order[position == 0 ? size() - 1 : position - 1];
    const City after = order[position + 1 == size() ? 0 : position + 1];
    links[order[position]] = {std::min(before, after), std::max(before, after)};
  }

  Order order;
  std::vector<City> positions;
  std::vector<Edge> links;  ///< for each city those beside it, the lower first
};

}  // namespace strider::tsp
