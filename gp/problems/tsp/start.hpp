#pragma once

#include "gp/core/random.hpp"
#include "gp/problems/tsp/neighbours.hpp"

namespace strider::tsp {

Order random_tour(const Cities& cities, Rng& rng);

/// Takes the shortest edges that fit, after noise on their lengths, so that the tours differ.
Order greedy_tour(const Cities& cities, const Neighbours& neighbours, Rng& rng);

/// Puts each path of fixed edges where the order first meets one of its ends.
void restore_fixed_edges(const Cities& cities, Order& order);

}  // namespace strider::tsp
