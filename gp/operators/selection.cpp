#include "gp/operators/selection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gp/operators/survival.hpp"

namespace strider {
namespace {

std::vector<double> roulette_weights(std::span<const Individual> population, double zero) {
  std::vector<double> weights;
  for (const Individual& member : population) {
    if (std::isfinite(weights.emplace_back(member.feasible_cost())))
      zero = std::max(zero, member.cost);
  }
  for (double& weight : weights) weight = std::isfinite(weight) ? zero - weight : 0;
  return weights;
}

/// Linear ranking: the best of n has weight n, and the worst has 1.
std::vector<double> rank_weights(std::span<const Individual> population) {
  std::vector<double> weights(population.size());
  auto weight = static_cast<double>(population.size());
  for (const std::size_t i : best_indices(population, population.size())) weights[i] = weight--;
  return weights;
}

}  // namespace

SelectionSettings SelectionSettings::read(Options& options, const Abilities& abilities) {
  const SelectionRule rule =
      options.choice("selection", SelectionRule::tournament,
                     {"tournament", "roulette", "rank", "lexicase"}, "how parents are picked");
  if (rule == SelectionRule::lexicase && !abilities.has_errors)
    options.refuse("selection", "lexicase needs an error for each case, which this problem lacks");
  return {rule, options.integer("tournament", 3, {1, 1000}, "entrants in a tournament")};
}

Selector::Selector(std::span<const Individual> population, SelectionSettings settings,
                   double highest_cost)
    : population_(population), settings_(settings) {
  if (settings.rule == SelectionRule::lexicase) lexicase_.emplace(population);
  if (settings.rule == SelectionRule::tournament) {
    keys_ = fitness_keys(population);
    if (settings.sorted) std::iota(keys_.begin(), keys_.end(), 0);
  }
  if (settings.rule == SelectionRule::tournament || lexicase_) return;
  wheel_ = settings.rule == SelectionRule::rank ? rank_weights(population)
                                                : roulette_weights(population, highest_cost);
  std::partial_sum(wheel_.begin(), wheel_.end(), wheel_.begin());
  const bool turns = wheel_.back() > 0 && std::isfinite(wheel_.back());
  if (!turns) std::iota(wheel_.begin(), wheel_.end(), 1);
}

const Individual& Selector::operator()(Rng& rng) const {
  if (lexicase_) return lexicase_->pick(rng);
  if (!wheel_.empty()) {
    const auto slice =
        std::upper_bound(wheel_.begin(), wheel_.end() - 1, rng.uniform() * wheel_.back());
    return population_[slice - wheel_.begin()];
  }
  std::size_t winner = rng.below(keys_.size());
  for (int entrant = 1; entrant < settings_.tournament; ++entrant) {
    const std::size_t rival = rng.below(keys_.size());
    winner = keys_[rival] < keys_[winner] ? rival : winner;
  }
  return population_[winner];
}

}  // namespace strider
