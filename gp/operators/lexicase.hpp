#pragma once

#include <span>
#include <vector>

#include "gp/core/random.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// Spector's lexicase selection, with La Cava's semi-dynamic epsilon. It takes the cases in random
/// order, and on each keeps the members whose error is within epsilon of the best still in. A
/// case's epsilon is the median absolute deviation of its errors, which is 0 for right and wrong.
class Lexicase {
 public:
  /// The population must outlive this. Only members that ran all cases, and that break the
  /// constraints least, take part.
  explicit Lexicase(std::span<const Individual> population);

  [[nodiscard]] const Individual& pick(Rng& rng) const;

 private:
  /// Members with the same errors, which no case could tell apart.
  std::vector<std::vector<const Individual*>> groups_;
  std::vector<double> errors_;  ///< of each group, case after case
  std::vector<double> epsilons_;
};

}  // namespace strider
