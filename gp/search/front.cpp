#include "gp/search/front.hpp"

#include <algorithm>
#include <tuple>

namespace strider {

std::vector<std::vector<std::size_t>> pareto_layers(std::span<const Candidate> candidates,
                                                    const AnyProblem& problem) {
  std::vector<std::tuple<std::size_t, double, std::size_t>> order(candidates.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    order[i] = {problem.size(candidates[i].solution), candidates[i].cost, i};
  std::sort(order.begin(), order.end());
  std::vector<std::vector<std::size_t>> layers;
  std::vector<double> lowest;  // the cost of each layer's last member, which rises with the layer
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto [size, cost, index] = order[i];
    if (i > 0 && size == std::get<0>(order[i - 1]) && cost == std::get<1>(order[i - 1])) continue;
    const std::size_t layer = std::ranges::upper_bound(lowest, cost) - lowest.begin();
    layers.resize(std::max(layers.size(), layer + 1));
    lowest.resize(layers.size());
    layers[layer].push_back(index);
    lowest[layer] = cost;
  }
  return layers;
}

void extend_front(std::vector<Candidate>& front, std::span<const Candidate> newcomers,
                  const AnyProblem& problem) {
  front.insert(front.end(), newcomers.begin(), newcomers.end());
  if (front.empty()) return;
  const auto layers = pareto_layers(front, problem);
  std::vector<Candidate> kept;
  for (const std::size_t i : layers[0]) kept.push_back(std::move(front[i]));
  front = std::move(kept);
}

}  // namespace strider
