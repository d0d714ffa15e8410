#pragma once

#include "gp/engines/engine.hpp"

namespace strider {

/// A short run of a local engine from a given solution, as a memetic algorithm gives each child.
struct LocalSearch {
  EngineFactory make_engine;      ///< empty for no local search
  std::uint64_t evaluations = 0;  ///< the budget for each child

  /// Reads the options of the chosen one of `engines` too.
  static LocalSearch read(Options& options, const Abilities& abilities,
                          std::span<const EngineEntry> engines);

  /// Call it in a slot of `evaluator`, which counts the work.
  void improve(AnySolution& solution, Evaluator& evaluator, Stream stream, std::uint64_t budget,
               double target_cost) const;
};

}  // namespace strider
