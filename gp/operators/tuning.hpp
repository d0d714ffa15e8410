#pragma once

#include <algorithm>

#include "gp/evaluate/evaluator.hpp"

namespace strider {

struct TuningSettings {
  double chance = 0;               ///< that a child is tuned though no variation asked for it
  std::uint64_t evaluations = 50;  ///< for CMA-ES

  /// Declares nothing for a problem without parameters.
  static TuningSettings read(Options& options, const Abilities& abilities);

  /// About what tuning may spend on a child, for Evaluator::evaluate.
  [[nodiscard]] std::uint64_t nested(const AnyProblem& problem) const {
    return chance > 0 || std::ranges::any_of(problem.variations, &Variation::may_want_tuning)
               ? evaluations
               : 0;
  }

  /// Whether tuning may make a generation far larger than those before it.
  [[nodiscard]] bool is_sudden(const AnyProblem& problem) const {
    return !problem.parameters.fit && nested(problem) > 0;
  }
};

/// Moves a solution's constants and nothing else: by Gauss-Newton if the problem is one of least
/// squares, and otherwise by CMA-ES. Call it in a slot of `evaluator`, which counts the work.
void tune(AnySolution& solution, const TuningSettings& settings, Evaluator& evaluator,
          const Cases& cases, Rng& rng);

}  // namespace strider
