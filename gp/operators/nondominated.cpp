#include "gp/operators/nondominated.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace strider {

/// Zhang's efficient non-dominated sort, with binary search. In lexicographic order a point can be
/// dominated only by earlier ones, and if a layer dominates it then so does every layer before.
std::vector<std::vector<std::size_t>> pareto_layers(std::span<const Individual> individuals,
                                                    const AnyProblem& problem) {
  const std::size_t further = individuals.empty() ? 0 : individuals[0].objectives.size();
  const bool has_two_costs = further == 1 && !problem.descriptors.size;
  const bool only_two = further == 0 || has_two_costs;
  std::vector<std::tuple<double, double, double, std::size_t>> order(individuals.size());
  for (const auto [i, one] : std::views::enumerate(individuals)) {
    order[i] = has_two_costs
                   ? std::tuple(one.violation, one.cost, one.objectives.at(0), i)
                   : std::tuple(one.violation, static_cast<double>(problem.size(one.solution)),
                                one.cost, i);
  }
  const auto point = [&](const auto& entry) {
    const auto& [violation, first, cost, i] = entry;
    return std::tie(violation, first, cost, individuals[i].objectives);
  };
  if (only_two) std::ranges::sort(order);
  if (!only_two) std::ranges::stable_sort(order, {}, point);

  std::vector<std::vector<std::size_t>> layers;
  std::vector<std::pair<double, double>>
      ends;  // the violation and cost of each layer's last member
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i > 0 && point(order[i]) == point(order[i - 1])) continue;
    const auto [violation, first, cost, index] = order[i];
    const auto dominates = [&](std::size_t earlier) {
      const Individual& other = individuals[earlier];
      return other.violation < violation ||
             (other.cost <= cost &&
              std::ranges::equal(other.objectives, individuals[index].objectives,
                                 std::less_equal()));
    };
    const auto holds_better = [&](const auto& layer) {
      return std::ranges::any_of(layer, dominates);
    };
    // With two objectives a layer's last member is its cheapest.
    const std::size_t layer =
        only_two ? std::ranges::upper_bound(ends, std::pair(violation, cost)) - ends.begin()
                 : std::ranges::partition_point(layers, holds_better) - layers.begin();
    if (layer == layers.size()) layers.emplace_back();
    ends.resize(layers.size());
    layers[layer].push_back(index);
    ends[layer] = {violation, cost};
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
