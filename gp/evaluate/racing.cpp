#include "gp/evaluate/racing.hpp"

#include <algorithm>
#include <cmath>

namespace strider {
namespace {

void add_case(Fitness& fitness, const Outcome& outcome, const Cases& cases) {
  const auto before = static_cast<double>(cases.count - fitness.missed_cases--);
  const auto blend = [&](double& mean, double value) {
    mean = comparable(before == 0 ? value : (mean * before + value) / (before + 1));
  };
  const double cost = comparable(outcome.cost + cases.caution * outcome.penalty);
  blend(fitness.cost, cost);
  for (const int axis : {0, 1}) blend(fitness.behaviour[axis], outcome.behaviour[axis]);
  if (before == 0) fitness.errors.clear();
  if (cases.wants_errors) fitness.errors.push_back(cost);
}

}  // namespace

void race(std::span<Individual> batch, const Cases& cases, const TrialRunner& run) {
  std::vector<Individual*> running;
  for (Individual& individual : batch) {
    individual.missed_cases = cases.count;
    running.push_back(&individual);
  }
  for (int done = 0; done < cases.count && !running.empty();) {
    Cases stage = cases;
    stage.first += done;
    if (cases.survivors < 1) stage.count = std::clamp(done, 1, cases.count - done);
    for (std::size_t i = 0; const Evaluation& result : run(running, stage))
      add_case(*running[i++ / stage.count], result.outcome, cases);
    done += stage.count;
    std::ranges::stable_sort(running, {}, &Individual::cost);
    running.resize(std::ceil(cases.survivors * static_cast<double>(running.size())));
  }
}

}  // namespace strider
