#pragma once

#include <optional>

#include "gp/problems/tsp/move.hpp"
#include "gp/problems/tsp/neighbours.hpp"

namespace strider::tsp {

/// For each city, a bit for each of its two edges that a chain has removed. All are clear between
/// calls.
using CutMarks = std::vector<std::uint8_t>;

/// A move that shortens the tour and removes an edge of `city`, if the neighbour lists lead to one.
std::optional<Move> find_chain(const Cities& cities, const Neighbours& neighbours, const Tour& tour,
                               Moves moves, City city, CutMarks& marks);

}  // namespace strider::tsp
