#pragma once

#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

constexpr City entrance_of(City city) { return 2 * city; }
constexpr City exit_of(City city) { return 2 * city + 1; }

/// Jonker and Volgenant's symmetric form of an asymmetric matrix: each city becomes an entrance and
/// an exit with a fixed edge between them, and an exit leads only to entrances.
///
/// The lengths are reduced by the prices of the cheapest assignment of successors. That changes
/// every tour by the same `offset`, and brings the edges of good tours near to 0.
Instance twins_of(const Instance& directed);

}  // namespace strider::tsp
