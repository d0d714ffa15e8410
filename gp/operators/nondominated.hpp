#pragma once

#include <span>
#include <vector>

#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// Non-dominated sorting by size, cost and the further objectives. It gives indices in layers: no
/// member of a layer is dominated by another in that or a later one, and a lower violation always
/// dominates. Each layer runs from small to large. Of equals only the first is listed.
std::vector<std::vector<std::size_t>> pareto_layers(std::span<const Individual> individuals,
                                                    const AnyProblem& problem);

/// Keeps `front` the first layer of all that it has been given.
void extend_front(std::vector<Individual>& front, std::span<const Individual> newcomers,
                  const AnyProblem& problem);

}  // namespace strider
