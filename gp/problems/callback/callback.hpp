#pragma once

#include "gp/problems/space/space.hpp"
#include "gp/search/problem_entry.hpp"

namespace strider {

/// An objective that lives in the program that hosts the search, such as a Python function.
struct Callback {
  std::vector<Variable> variables;
  std::size_t objectives = 1;
  /// Sets the outcomes of a batch of Space::Solution. It gets the evaluations that count towards
  /// the budget, and no other. It may throw Interrupted once the run has been asked to stop.
  std::function<void(std::span<Evaluation>)> evaluate;
  bool is_open_ended = false;  ///< whether a search without a budget goes on until it is stopped
};

/// The problem "callback". It runs on one thread.
ProblemEntry callback_problem(Callback callback);

}  // namespace strider
