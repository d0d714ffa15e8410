#include "gp/operators/survival.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace strider {

std::vector<double> fitness_keys(std::span<const Individual> population) {
  std::vector<double> keys(population.size());
  bool costs_decide = true;
  for (std::size_t i = 0; const Individual& member : population) {
    keys[i++] = member.cost;
    costs_decide &= member.violation == 0 && member.missed_cases == 0;
  }
  if (costs_decide) return keys;
  std::vector<std::reference_wrapper<const Fitness>> sorted(population.begin(), population.end());
  std::ranges::sort(sorted, std::less<Fitness>());
  for (std::size_t i = 0; const Fitness& member : population)
    keys[i++] = static_cast<double>(
        std::ranges::lower_bound(sorted, std::cref(member), std::less<Fitness>()) - sorted.begin());
  return keys;
}

std::vector<std::size_t> best_indices(std::span<const Individual> population, std::size_t count) {
  if (count == 1 && !population.empty())
    return {static_cast<std::size_t>(&fittest(population) - population.data())};
  std::vector<std::pair<double, std::size_t>> order(population.size());
  for (std::size_t i = 0; const double key : fitness_keys(population)) {
    order[i] = {key, i};
    ++i;
  }
  if (count >= order.size()) std::ranges::sort(order);
  if (count < order.size()) std::ranges::partial_sort(order, order.begin() + count);
  return order | std::views::take(count) | std::views::values | std::ranges::to<std::vector>();
}

const Individual& fittest(std::span<const Individual> population) {
  return *std::min_element(population.begin(), population.end());
}

void replace_worst(std::span<Individual> population, std::span<const Individual> migrants) {
  std::vector<std::size_t> order = best_indices(population, population.size());
  for (const Individual& migrant : migrants) {
    if (order.size() <= 1) return;
    population[order.back()] = migrant;
    order.pop_back();
  }
}

double mean_distance(std::span<const Individual> members, const AnyProblem& problem) {
  double sum = 0;
  for (std::size_t i = 1; i < members.size(); ++i)
    sum += problem.descriptors.distance(members[i - 1].solution, members[i].solution);
  return sum / static_cast<double>(members.size() - 1);
}

std::vector<Individual> spread_survivors(std::vector<Individual> field, std::size_t count,
                                         double radius, const AnyProblem& problem) {
  std::vector<double> room(field.size(), no_cost);  // the distance to the nearest survivor
  const auto rank = [&](std::size_t i) {
    return room[i] > radius ? std::pair(-no_cost, field[i].cost)
                            : std::pair(-room[i], field[i].cost);
  };
  std::vector<std::size_t> waiting(field.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::vector<Individual> survivors;
  while (true) {
    const auto next = std::ranges::min_element(waiting, {}, rank);
    survivors.push_back(std::move(field[*next]));
    if (survivors.size() == count) return survivors;
    waiting.erase(next);
    for (const std::size_t i : waiting)
      room[i] = std::min(
          room[i], problem.descriptors.distance(survivors.back().solution, field[i].solution));
  }
}

}  // namespace strider
