#include "gp/search/selection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gp/search/population.hpp"

namespace strider {
namespace {

std::vector<double> roulette_weights(std::span<const double> costs, double zero) {
  for (const double cost : costs) {
    if (std::isfinite(cost)) zero = std::max(zero, cost);
  }
  std::vector<double> weights;
  for (const double cost : costs) weights.push_back(std::isfinite(cost) ? zero - cost : 0);
  return weights;
}

/// Linear ranking: the best of n has weight n, and the worst has 1.
std::vector<double> rank_weights(std::span<const Candidate> population) {
  std::vector<double> weights(population.size());
  auto weight = static_cast<double>(population.size());
  for (const std::size_t i : best_indices(population, population.size())) weights[i] = weight--;
  return weights;
}

}  // namespace

SelectionSettings SelectionSettings::read(Options& options) {
  return {.rule = options.choice("selection", SelectionRule::tournament,
                                 {"tournament", "roulette", "rank"}, "how parents are picked"),
          .tournament = options.integer("tournament", 3, {1, 1000}, "entrants in a tournament")};
}

Selector::Selector(std::span<const Candidate> population, SelectionSettings settings,
                   double highest_cost)
    : settings_(settings), costs_(population.size()) {
  std::ranges::transform(population, costs_.begin(), &Candidate::cost);
  if (settings.rule == SelectionRule::tournament) return;
  wheel_ = settings.rule == SelectionRule::rank ? rank_weights(population)
                                                : roulette_weights(costs_, highest_cost);
  std::partial_sum(wheel_.begin(), wheel_.end(), wheel_.begin());
  const bool turns = wheel_.back() > 0 && std::isfinite(wheel_.back());
  if (!turns) std::iota(wheel_.begin(), wheel_.end(), 1);
}

std::size_t Selector::pick(Rng& rng) const {
  if (settings_.rule != SelectionRule::tournament) {
    const auto slice =
        std::upper_bound(wheel_.begin(), wheel_.end() - 1, rng.uniform() * wheel_.back());
    return slice - wheel_.begin();
  }
  std::size_t winner = rng.below(costs_.size());
  for (int entrant = 1; entrant < settings_.tournament; ++entrant) {
    const std::size_t rival = rng.below(costs_.size());
    winner = costs_[rival] < costs_[winner] ? rival : winner;
  }
  return winner;
}

}  // namespace strider
