#pragma once

#include <span>
#include <vector>

#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// A number for each member that is lower for a fitter one. Comparing these is several times as
/// fast as comparing members.
std::vector<double> fitness_keys(std::span<const Individual> population);

/// Truncation: the indices of the `count` fittest, best first. Equals keep their order.
std::vector<std::size_t> best_indices(std::span<const Individual> population, std::size_t count);

/// The first of the fittest.
const Individual& fittest(std::span<const Individual> population);

/// Puts migrants in place of the worst members, leaving at least the best one.
void replace_worst(std::span<Individual> population, std::span<const Individual> migrants);

/// The mean distance from each member to the next; there must be at least two.
double mean_distance(std::span<const Individual> members, const AnyProblem& problem);

/// Picks `count` survivors, the cheapest first, but none within `radius` of an earlier one. When
/// only such are left, the farthest come first. This is Segura's best-non-penalised replacement.
std::vector<Individual> spread_survivors(std::vector<Individual> field, std::size_t count,
                                         double radius, const AnyProblem& problem);

}  // namespace strider
