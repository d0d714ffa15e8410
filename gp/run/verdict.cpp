#include "gp/run/verdict.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>

#include "gp/core/stopwatch.hpp"

namespace strider {

double checked_cost(const AnyProblem& problem, const Champion& champion) {
  if (problem.objective.slow) return champion.cost;
  const double cost = problem.objective.cost(champion.solution);
  if (std::abs(cost - champion.cost) > 1e-6 * std::max(std::abs(cost), 1.0)) {
    throw std::logic_error(fmt::format("the search tracked a cost of {}, but its solution costs {}",
                                       champion.cost, cost));
  }
  return cost;
}

std::optional<Score> final_score(const AnyProblem& problem, const AnySolution& solution,
                                 ThreadPool& pool, const std::function<bool()>& is_stopped) {
  constexpr double patience = 1.2;  // s that scoring may take after a signal
  const Stopwatch stopwatch;
  std::atomic<double> give_up = no_cost;
  const Interrupt hurried{[&] {
    if (is_stopped() && give_up == no_cost) give_up = stopwatch.seconds() + patience;
    return stopwatch.seconds() > give_up;
  }};
  try {
    return Evaluator(problem, pool, hurried).score(solution);
  } catch (const Interrupted&) {
    return std::nullopt;
  }
}

}  // namespace strider
