#pragma once

#include <span>
#include <vector>

#include "gp/search/engine.hpp"

namespace strider {

/// The indices of the `count` lowest costs, best first; equal costs keep their order.
std::vector<std::size_t> best_indices(std::span<const Candidate> population, std::size_t count);

/// Puts migrants in place of the worst members, leaving at least the best one.
void replace_worst(std::span<Candidate> population, std::span<const Candidate> migrants);

/// Member number `slot` of a first population: the seeds, then their mutants up to half of the
/// population, and random solutions for the rest.
AnySolution founder(const SearchContext& context, std::size_t slot, std::size_t population,
                    Rng& rng);

/// A population in a few figures.
struct Census {
  double mean_cost = no_cost;
  double mean_size = 0;
  double diversity = 0;  ///< the share of distinct solutions

  /// Size and diversity come from a sample of at most 100, evenly spread.
  static Census of(std::span<const Candidate> population, const AnyProblem& problem);

  void serialize(auto& archive) { archive(mean_cost, mean_size, diversity); }
};

}  // namespace strider
