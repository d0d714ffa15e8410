#include "gp/run/population_summary.hpp"

#include <algorithm>
#include <unordered_set>

namespace strider {

PopulationSummary PopulationSummary::of(std::span<const Individual> population,
                                        const AnyProblem& problem) {
  const std::size_t sample = std::min<std::size_t>(population.size(), 100);
  PopulationSummary summary{.mean_cost = 0};
  for (const Individual& member : population) summary.mean_cost += member.cost;
  std::unordered_set<std::uint64_t> distinct;
  for (std::size_t i = 0; i < sample; ++i) {
    const AnySolution& solution = population[i * population.size() / sample].solution;
    summary.mean_size += static_cast<double>(problem.size(solution));
    distinct.insert(hash_bytes(to_bytes(solution)));
  }
  summary.mean_cost /= static_cast<double>(population.size());
  summary.mean_size /= static_cast<double>(sample);
  summary.diversity = static_cast<double>(distinct.size()) / static_cast<double>(sample);
  return summary;
}

}  // namespace strider
