#pragma once

#include <span>

#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// A population in a few figures.
struct PopulationSummary {
  double mean_cost = no_cost;
  double mean_size = 0;
  double diversity = 0;  ///< the share of distinct solutions

  /// Size and diversity come from a sample of at most 100, evenly spread.
  static PopulationSummary of(std::span<const Individual> population, const AnyProblem& problem);

  void serialize(auto& archive) { archive(mean_cost, mean_size, diversity); }
};

}  // namespace strider
