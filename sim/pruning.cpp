#include "sim/pruning.hpp"

#include <algorithm>
#include <cmath>

#include "gp/engines/population/downsizing.hpp"
#include "gp/operators/imitation.hpp"
#include "gp/search/problem_model.hpp"
#include "gp/tree/shrinker.hpp"
#include "gp/tree/simplifier.hpp"
#include "sim/scoring.hpp"
#include "sim/sensor_samples.hpp"
#include "sim/start.hpp"
#include "sim/walker_problem.hpp"

namespace strider {
namespace {

/// Removes the parts that change the outputs by less than `tolerance` while the walker runs.
Forest shrink_walker(const Forest& programs, const Physics& physics, double tolerance) {
  const Samples samples = recorded_sensors(programs, physics);
  const PrimitiveSet language = body_language(physics.anatomy());
  Forest smaller;
  for (const Tree& tree : programs) {
    smaller.push_back(shrink(tree, language, samples, tolerance, effective_output));
  }
  return smaller;
}

}  // namespace

Forest prune_walker(const Forest& programs, const Physics& physics, ThreadPool& pool) {
  const auto validate = [&](const Forest& candidate) {
    return score_walker(candidate, physics, pool, 2 * default_scoring_cases,
                        start_number(Purpose::validation, 0));
  };
  const Score original = validate(programs);
  const double lowest = original.mean - original.standard_error;
  Forest best = simplify(programs, walker_language());
  const auto take = [&](const Forest& candidate) {
    const bool is_as_good = validate(candidate).mean >= lowest;
    if (is_as_good) best = candidate;
    return is_as_good;
  };
  // The tolerance grows until it has done harm to each program twice.
  std::vector<int> harms(best.size());
  for (const double tolerance : {0.001, 0.01, 0.02, 0.035, 0.05, 0.07, 0.1, 0.14, 0.2, 0.3, 0.5}) {
    const Forest shrunk = shrink_walker(best, physics, tolerance);
    // An episode's time goes with the nodes, so a large walker tries all its cuts at once.
    const bool is_large = node_count(best) > Imitation::largest;
    if (is_large && std::ranges::max(harms) == 0 && take(shrunk)) continue;
    const std::size_t trifle = is_large ? node_count(best) / 30 : 0;
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (harms[i] == 2 || shrunk[i].size() + trifle >= best[i].size()) continue;
      Forest candidate = best;
      candidate[i] = shrunk[i];
      if (!take(candidate)) ++harms[i];
    }
  }
  return best;
}

Forest cut_walker(const Forest& programs, const Physics& physics, std::size_t nodes,
                  ThreadPool& pool) {
  if (node_count(programs) <= nodes) return programs;
  // Shrinking is rougher than cutting, but takes many parts at once.
  Forest smaller = simplify(programs, walker_language());
  const std::size_t manageable = std::max(nodes, Imitation::largest);
  for (int doubling = 0; node_count(smaller) > manageable && doubling < 14; ++doubling)
    smaller = shrink_walker(smaller, physics, std::ldexp(0.001, doubling));
  Options defaults;
  WalkerProblem::Settings settings = WalkerProblem::Settings::read(defaults, physics);
  settings.breeding.max_size = nodes;
  const ProblemModel<WalkerProblem> problem(settings);
  Evaluator evaluator(problem, pool, never_interrupt);
  return downsized(AnySolution::of(std::move(smaller)), nodes, evaluator, Stream(1)).as<Forest>();
}

}  // namespace strider
