#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gp/core/options.hpp"
#include "gp/operators/lexicase.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

enum class SelectionRule : std::uint8_t { tournament, roulette, rank, lexicase };

struct SelectionSettings {
  SelectionRule rule = SelectionRule::tournament;
  int tournament = 3;   ///< 1 gives every member the same chance
  bool sorted = false;  ///< whether a member's place decides a tournament, and not its fitness

  static SelectionSettings read(Options& options, const Abilities& abilities);
};

/// Picks parents from one generation, which must outlive it. It may be shared between threads.
class Selector {
 public:
  /// Roulette gives each member the fitness `highest_cost` minus its cost. Where that would be
  /// negative for some, fitness is measured from the worst member instead.
  Selector(std::span<const Individual> population, SelectionSettings settings,
           double highest_cost = 0);

  const Individual& operator()(Rng& rng) const;

 private:
  std::span<const Individual> population_;
  SelectionSettings settings_;
  std::vector<double> keys_;   ///< for tournaments
  std::vector<double> wheel_;  ///< running sums of the weights
  std::optional<Lexicase> lexicase_;
};

}  // namespace strider
