#pragma once

#include <optional>

#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// The instance that is searched. Where many cities share a site, as addresses share a postcode,
/// their neighbour lists would hold only each other, so each site becomes one stop. In any other
/// instance the stops are the cities.
class Stops {
 public:
  /// `cities` must outlive this.
  explicit Stops(const Cities& cities);

  [[nodiscard]] const Cities& places() const { return merged_ ? *merged_ : cities_; }

  /// The stops in the order in which a tour of the cities first comes to them.
  [[nodiscard]] Order contracted(Order cities) const;

  /// The tour of all cities that is as long as a tour of the stops.
  [[nodiscard]] Order expanded(Order stops) const;

 private:
  const Cities& cities_;
  std::optional<Cities> merged_;
  std::vector<City> stop_of_;               ///< by city
  std::vector<std::vector<City>> members_;  ///< by stop
};

}  // namespace strider::tsp
