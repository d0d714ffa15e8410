#include "sim/pruning.hpp"

#include "gp/tree/shrinker.hpp"
#include "gp/tree/simplifier.hpp"
#include "sim/scoring.hpp"
#include "sim/sensor_samples.hpp"
#include "sim/start.hpp"

namespace strider {

Forest shrink_walker(const Forest& programs, const Physics& physics, double tolerance) {
  const Samples samples = recorded_sensors(programs, physics);
  Forest smaller;
  for (const Tree& tree : programs) {
    smaller.push_back(shrink(tree, walker_language(), samples, tolerance, effective_output));
  }
  return smaller;
}

Forest prune_walker(const Forest& programs, const Physics& physics, ThreadPool& pool) {
  const auto validate = [&](const Forest& candidate) {
    return score_walker(candidate, physics, pool, 2 * default_scoring_cases,
                        start_number(Purpose::validation, 0));
  };
  const Score original = validate(programs);
  const double lowest = original.mean - original.standard_error;
  Forest best = simplify(programs, walker_language());
  // Each program on its own, with a tolerance that grows until it has done harm twice.
  std::vector<int> harms(best.size());
  for (const double tolerance : {0.001, 0.01, 0.02, 0.035, 0.05, 0.07, 0.1, 0.14, 0.2, 0.3, 0.5}) {
    const Forest shrunk = shrink_walker(best, physics, tolerance);
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (harms[i] == 2 || shrunk[i].size() == best[i].size()) continue;
      Forest candidate = best;
      candidate[i] = shrunk[i];
      if (validate(candidate).mean >= lowest) {
        best = std::move(candidate);
      } else {
        ++harms[i];
      }
    }
  }
  return best;
}

}  // namespace strider
