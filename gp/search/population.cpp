#include "gp/search/population.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace strider {

std::vector<std::size_t> best_indices(std::span<const Candidate> population, std::size_t count) {
  std::vector<std::size_t> order(population.size());
  std::iota(order.begin(), order.end(), 0);
  count = std::min(count, order.size());
  std::ranges::partial_sort(order, order.begin() + count, {},
                            [&](std::size_t i) { return std::pair(population[i].cost, i); });
  order.resize(count);
  return order;
}

void replace_worst(std::span<Candidate> population, std::span<const Candidate> migrants) {
  std::vector<std::size_t> order = best_indices(population, population.size());
  for (const Candidate& migrant : migrants) {
    if (order.size() <= 1) return;
    population[order.back()] = migrant;
    order.pop_back();
  }
}

AnySolution founder(const SearchContext& context, std::size_t slot, std::size_t population,
                    Rng& rng) {
  const auto seeds = context.seeds;
  if (slot < seeds.size()) return seeds[slot];
  if (seeds.empty() || slot >= population / 2 || !context.problem.abilities().mutates) {
    return context.problem.random(rng);
  }
  AnySolution mutant = seeds[slot % seeds.size()];
  context.problem.mutate(mutant, rng);
  return mutant;
}

Census Census::of(std::span<const Candidate> population, const AnyProblem& problem) {
  const std::size_t sample = std::min<std::size_t>(population.size(), 100);
  Census census{.mean_cost = 0};
  for (const Candidate& member : population) census.mean_cost += member.cost;
  std::unordered_set<std::uint64_t> distinct;
  for (std::size_t i = 0; i < sample; ++i) {
    const AnySolution& solution = population[i * population.size() / sample].solution;
    census.mean_size += static_cast<double>(problem.size(solution));
    distinct.insert(hash_bytes(to_bytes(solution)));
  }
  census.mean_cost /= static_cast<double>(population.size());
  census.mean_size /= static_cast<double>(sample);
  census.diversity = static_cast<double>(distinct.size()) / static_cast<double>(sample);
  return census;
}

}  // namespace strider
