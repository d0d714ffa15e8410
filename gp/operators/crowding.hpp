#pragma once

// Ways to thin a Pareto layer. Each drops the most crowded member, measures its neighbours again,
// and so on. They return `count` of the indices in `layer`, the least crowded first.

#include <span>
#include <vector>

#include "gp/search/individual.hpp"

namespace strider {

/// By NSGA-II's crowding distance, in time n log n. It suits two objectives.
std::vector<std::size_t> thin_by_crowding(std::span<const Individual> individuals,
                                          std::span<const std::size_t> layer, std::size_t count);

/// By Li, Yang and Liu's shift-based density estimation, in time n squared. A neighbour is as far
/// as it is worse, so a member that lags behind counts as crowded. That keeps up the pressure where
/// objectives are so many that hardly any member dominates another.
std::vector<std::size_t> thin_by_shifted_distance(std::span<const Individual> individuals,
                                                  std::span<const std::size_t> layer,
                                                  std::size_t count);

}  // namespace strider
