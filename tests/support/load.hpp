#pragma once

#include "gp/operators/breeding.hpp"
#include "gp/problems/problems.hpp"
#include "tests/support/support.hpp"

namespace strider::test {

/// A classic problem, with settings of the form key=value.
inline std::unique_ptr<AnyProblem> load(const std::string& name, const std::string& input,
                                        const Words& settings = {}) {
  Options options;
  for (const std::string& setting : settings) options.give(setting);
  const std::vector<ProblemEntry> entries = classic_problems();
  const ProblemEntry& entry = *std::ranges::find(entries, name, &ProblemEntry::name);
  options.enter(entry.engine);
  return entry.configure(options)(entry.open ? entry.open(input) : Source{"INPUT", input});
}

inline double cost_of(const AnyProblem& problem, const std::string& solution) {
  return problem.objective.cost(problem.presenter.parse({"solution", solution}));
}

}  // namespace strider::test
