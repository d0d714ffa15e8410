#pragma once

#include <span>
#include <vector>

#include "gp/search/evaluator.hpp"

namespace strider {

enum class SelectionRule : std::uint8_t { tournament, roulette, rank };

struct SelectionSettings {
  SelectionRule rule = SelectionRule::tournament;
  int tournament = 3;

  static SelectionSettings read(Options& options);
};

/// Picks parents from one generation. It may be shared between threads.
class Selector {
 public:
  /// Roulette gives each member the fitness `highest_cost` minus its cost. Where that would be
  /// negative for some, fitness is measured from the worst member instead.
  Selector(std::span<const Candidate> population, SelectionSettings settings, double highest_cost);

  [[nodiscard]] std::size_t pick(Rng& rng) const;

 private:
  SelectionSettings settings_;
  std::vector<double> costs_;
  std::vector<double> wheel_;  ///< running sums of the weights
};

}  // namespace strider
