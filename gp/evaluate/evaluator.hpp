#pragma once

#include "gp/core/thread_pool.hpp"
#include "gp/evaluate/racing.hpp"
#include "gp/search/moves/meter.hpp"

namespace strider {

/// Thrown through a round that the budget cannot pay for.
struct OutOfEvaluations : Interrupted {};

/// Calls the objective for the engines. It owns batching, threads, the count and the best solution
/// seen, and its results never depend on the number of threads.
class Evaluator {
 public:
  Evaluator(const AnyProblem& problem, ThreadPool& pool, const Interrupt& interrupt)
      : problem_(problem), pool_(pool), interrupt_(interrupt) {}

  using Task = std::function<void(std::size_t slot)>;
  using Build = std::function<AnySolution(std::size_t slot)>;

  /// Calls `fill`, if given, for each slot of the batch, and then sets its fitness. Slots run in
  /// parallel. `nested` is about how many evaluations `fill` spends on a slot through nest().
  /// To save memory a noisy slot may be left empty; `build` then makes its solution at each need.
  void evaluate(std::span<Individual> batch, const Cases& cases, const Task& fill = {},
                std::uint64_t nested = 0, const Build& build = {});

  /// Each result of one solution of a noisy problem, in the order of the cases.
  std::vector<Evaluation> trials(const AnySolution& solution, const Cases& cases);

  /// The result of a noisy problem's solution on the scoring cases.
  Score score(const AnySolution& solution);

  /// Runs task(slot) in parallel, for an engine whose solutions bring their costs with them.
  void for_each_slot(std::size_t slots, const Task& task, std::uint64_t nested = 0);

  /// Runs a search inside a slot, with an evaluator of its own whose counts are added to these.
  void nest(const std::function<void(Evaluator&)>& search);

  /// From now on an evaluation beyond this count is not made, and throws OutOfEvaluations.
  void limit_to(std::uint64_t evaluations) { limit_ = evaluations; }
  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  void check_limit() const {
    if (tally_.evaluations >= limit_) throw OutOfEvaluations();
  }

  /// For long work that evaluates nothing here. Throws Interrupted if the round is being abandoned.
  void check_interrupt() const { interrupt_.check(); }

  /// The best solution seen, whatever the engine made of it. Exact batches are searched for it
  /// here, and an engine may offer others. With no solution, its cost is the one to beat.
  [[nodiscard]] Individual& record() { return record_; }
  [[nodiscard]] const Individual& record() const { return record_; }
  void offer(const Individual& individual);

  /// With several objectives: what an abandoned batch had found, which no engine has ranked.
  [[nodiscard]] std::span<const Individual> leftovers() const { return leftovers_; }

  [[nodiscard]] const AnyProblem& problem() const { return problem_; }
  [[nodiscard]] Tally& tally() { return tally_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  [[nodiscard]] std::uint64_t room() const { return limit_ - std::min(limit_, tally_.evaluations); }
  [[nodiscard]] bool is_tight(std::size_t slots, std::uint64_t nested) const;
  void set_fitness(std::span<Individual> batch, const Cases& cases, const Task& fill,
                   std::uint64_t nested, const Build& build);
  void evaluate_together(std::span<Individual> batch, const Cases& cases);
  void for_each_parcel(std::size_t slots, const std::function<void(std::size_t, std::size_t)>& task,
                       std::uint64_t nested);
  void keep_leftovers(std::span<const Individual> batch);
  void offer_best(std::span<const Individual> batch);
  /// `run` takes the place of the objective for one trial of the solution at an index.
  std::vector<Evaluation> run_trials(std::span<const AnySolution* const> solutions,
                                     const Cases& cases,
                                     const std::function<void(std::size_t, Evaluation&)>& run = {});

  const AnyProblem& problem_;
  ThreadPool& pool_;
  const Interrupt& interrupt_;
  Tally tally_;
  std::uint64_t limit_ = unlimited;
  bool shares_limit_ = false;  ///< with nested searches, which then run one after another
  Individual record_;
  std::vector<Individual> leftovers_;
  double seconds_per_slot_ = 1;  ///< as last measured; it decides only how slots are shared out
};

}  // namespace strider
