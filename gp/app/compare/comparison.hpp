#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gp/app/compare/best_known.hpp"
#include "gp/app/job.hpp"

namespace strider {

/// What a run had spent by some moment.
struct Effort {
  double seconds = 0;  ///< of CPU time
  double evaluations = 0;
};

/// One run of one engine on one input.
struct Attempt {
  struct Improvement {
    Effort effort;
    double value = 0;
  };

  std::uint64_t seed = 0;
  double value = 0;  ///< of the final solution, scored from scratch
  Effort spent;
  std::optional<Effort> to_target;
  std::vector<Improvement> improvements;
};

/// An engine with its options, on one input.
struct Contender {
  std::string label;  ///< as typed, such as "anneal:schedule=linear"
  Job job;
  std::vector<Attempt> attempts;
};

/// All the engines on one input.
struct Heat {
  std::string input;
  std::optional<BestKnown> best_known;
  std::optional<double> target;  ///< a run that is this good has succeeded
  std::vector<Contender> contenders;
  std::vector<std::string> doubts;  ///< those of all contenders, each once

  /// Fronts are compared by their hypervolume, which is measured only at the end.
  [[nodiscard]] bool has_fronts() const { return contenders[0].job.plan.problem->has_trade_offs(); }
  [[nodiscard]] Measure measure() const;
};

struct ContestRequest {
  std::string problem;
  std::vector<std::string> inputs;
  std::vector<std::string> engines;  ///< lists such as "hill,anneal:schedule=linear"
  std::optional<BestKnownTable> best_known;
  Options
      options;  ///< `runs`, `threads`, and what all engines share: the budget and the first seed
};

/// Several engines on several inputs, each with the same seeds and the same budget.
struct Comparison {
  std::string problem;
  int runs = 0;
  int threads = 1;
  std::vector<Heat> heats;

  /// Loads every input and checks every option. What is wrong is an InputError.
  static Comparison from(const Registry& registry, ContestRequest request);

  /// Fills in the attempts, each made on one thread. After a signal to stop, `runs` becomes the
  /// number of seeds that every contender has finished.
  void hold(const std::function<void(std::size_t done, std::size_t total)>& observe = {});

  [[nodiscard]] const Job& first_job() const { return heats[0].contenders[0].job; }

  /// What the budget makes equal, and so what charts and ranks go by.
  [[nodiscard]] double Effort::* currency() const {
    return first_job().settings.budget.seconds ? &Effort::seconds : &Effort::evaluations;
  }
};

}  // namespace strider
