#pragma once

#include <optional>

#include "gp/problems/tsp/route.hpp"

namespace strider::tsp {

/// The instance that is searched, whose tours are closed and whose distances are symmetric.
///
/// An open path gets one more stop, the hub, at no distance from any other. Asymmetric distances
/// make two stops of each city. Where many cities share a site, as addresses share a postcode,
/// their neighbour lists would hold only each other, so each site becomes one stop. In any other
/// instance the stops are the cities.
class Stops {
 public:
  /// `cities` must outlive this.
  Stops(const Cities& cities, const Route& route);

  [[nodiscard]] const Cities& places() const { return places_ ? *places_ : cities_; }

  /// The stops in the order in which a tour of the cities first comes to them.
  [[nodiscard]] Order contracted(Order cities) const;

  /// The tour of all cities that is as long as a tour of the stops.
  [[nodiscard]] Order expanded(Order stops) const;

 private:
  void merge_sites();
  [[nodiscard]] Instance with_hub() const;

  const Cities& cities_;
  Route route_;
  std::optional<Cities> places_;
  std::vector<City> stop_of_;               ///< by city, if sites are merged
  std::vector<std::vector<City>> members_;  ///< by stop
};

}  // namespace strider::tsp
