#include "gp/problems/callback/callback.hpp"

#include <fmt/format.h>

#include "gp/core/budget.hpp"
#include "gp/core/error.hpp"
#include "gp/search/problem_model.hpp"

namespace strider {
namespace {

class HostedObjective : public Space {
 public:
  HostedObjective(const Callback& callback, std::optional<std::int64_t> evaluations)
      : Space(callback.variables), callback_(callback), evaluations_(evaluations) {}

  [[nodiscard]] Measure measure() const {
    return {.objectives = numbered_costs(callback_.objectives)};
  }

  /// A small budget means a dear objective, for which `tpe` has time to think.
  [[nodiscard]] std::string default_engine() const {
    constexpr std::int64_t few = 500;
    constexpr std::size_t most_for_tpe = 200;
    const bool is_dear = evaluations_ ? *evaluations_ <= few : callback_.is_open_ended;
    if (!is_dear) return Space::default_engine();
    return has_lists() || value_count() > most_for_tpe ? "de" : "tpe";
  }

  [[nodiscard]] Outcome cost(const Solution& x, const Interrupt& interrupt) const {
    const AnySolution solution = AnySolution::of(x);
    Evaluation evaluation{&solution, {.interrupt = &interrupt}};
    callback_.evaluate({&evaluation, 1});
    return evaluation.outcome;
  }

 private:
  Callback callback_;
  std::optional<std::int64_t> evaluations_;
};

}  // namespace

ProblemEntry callback_problem(Callback callback) {
  if (callback.objectives < 1 || callback.objectives > Measure::most_objectives)
    throw InputError(fmt::format("objectives must be from 1 to {}", Measure::most_objectives));
  ProblemEntry entry{.name = "callback", .abilities = Abilities::of<HostedObjective>()};
  entry.abilities.objectives = Measure::most_objectives;
  if (callback.is_open_ended) entry.default_seconds = 1e9;
  entry.configure = [callback = std::move(callback),
                     seconds = entry.default_seconds](Options& options) -> ProblemLoader {
    if (options.is_given("threads"))
      options.refuse("threads", "the objective gets whole batches, and may share them out itself");
    const Budget budget = Budget::read(options, seconds);
    return [callback, budget](const Source& /*input*/) {
      auto problem = std::make_unique<ProblemModel<HostedObjective>>(callback, budget.evaluations);
      problem->objective.evaluate = callback.evaluate;
      problem->objective.whole_batches = true;
      return problem;
    };
  };
  return entry;
}

}  // namespace strider
