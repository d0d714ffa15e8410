#include "gp/operators/nondominated.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace strider {

/// Zhang's efficient non-dominated sort, with binary search. In lexicographic order a point can be
/// dominated only by earlier ones, and if a layer dominates it then so does every layer before.
std::vector<std::vector<std::size_t>> pareto_layers(std::span<const Individual> individuals,
                                                    const AnyProblem& problem) {
  std::vector<std::tuple<double, std::size_t, double, std::size_t>> order(individuals.size());
  for (const auto [i, one] : std::views::enumerate(individuals))
    order[i] = {one.violation, problem.size(one.solution), one.cost, i};
  const auto point = [&](const auto& entry) {
    const auto& [violation, size, cost, i] = entry;
    return std::tie(violation, size, cost, individuals[i].objectives);
  };
  const bool only_two = individuals.empty() || individuals[0].objectives.empty();
  if (only_two) std::ranges::sort(order);
  if (!only_two) std::ranges::stable_sort(order, {}, point);

  std::vector<std::vector<std::size_t>> layers;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i > 0 && point(order[i]) == point(order[i - 1])) continue;
    const Individual& next = individuals[std::get<3>(order[i])];
    const auto dominates = [&](std::size_t earlier) {
      const Individual& other = individuals[earlier];
      return other.violation < next.violation ||
             (other.cost <= next.cost &&
              std::ranges::equal(other.objectives, next.objectives, std::less_equal()));
    };
    auto layer = std::ranges::partition_point(layers, [&](const std::vector<std::size_t>& members) {
      // With two objectives a layer's last member is its cheapest.
      return std::any_of(members.rbegin(), only_two ? members.rbegin() + 1 : members.rend(),
                         dominates);
    });
    if (layer == layers.end()) layer = layers.emplace(layer);
    layer->push_back(std::get<3>(order[i]));
  }
  return layers;
}

void extend_front(std::vector<Individual>& front, std::span<const Individual> newcomers,
                  const AnyProblem& problem) {
  front.insert(front.end(), newcomers.begin(), newcomers.end());
  if (front.empty()) return;
  const auto layers = pareto_layers(front, problem);
  std::vector<Individual> kept;
  for (const std::size_t i : layers[0]) kept.push_back(std::move(front[i]));
  front = std::move(kept);
}

}  // namespace strider
