#pragma once

#include <functional>
#include <span>

#include "gp/core/thread_pool.hpp"
#include "gp/search/any_problem.hpp"
#include "gp/search/meter.hpp"

namespace strider {

struct Candidate {
  AnySolution solution;
  double cost = no_cost;  ///< for a noisy problem: the mean on its last exam, penalties included
  Behaviour behaviour{};

  void serialize(auto& archive) { archive(solution, cost, behaviour); }
};

/// The cases on which a batch of a noisy problem is compared. An exact problem ignores it.
struct Exam {
  Purpose purpose = Purpose::training;
  std::uint64_t first_case = 0;
  int cases = 1;
  /// Racing: after 1, 2, 4... cases only this share of the field goes on. 1 tests everyone fully.
  double survivors = 1;
  double effort = 1;   ///< see Trial
  double caution = 1;  ///< the weight of penalties
};

/// The options with which an engine sets its exams.
struct ExamSettings {
  int cases = 1;
  bool fresh_cases = false;
  double survivors = 1;

  /// Declares nothing for an exact problem.
  static ExamSettings read(Options& options, const Abilities& abilities);

  [[nodiscard]] Exam exam(std::uint64_t round) const {
    return {.first_case = fresh_cases ? round * cases : 0, .cases = cases, .survivors = survivors};
  }
};

/// Thrown through a round that the budget cannot pay for.
struct OutOfEvaluations : Interrupted {};

/// Works out costs for the engines. It owns batching, threads and racing, and its results never
/// depend on the number of threads.
class Evaluator {
 public:
  Evaluator(const AnyProblem& problem, ThreadPool& pool, const Interrupt& interrupt);

  using Breed = std::function<void(std::size_t slot)>;
  using Build = std::function<AnySolution(std::size_t slot)>;

  /// Calls `breed`, if given, to fill each slot of the batch, and then sets its cost.
  /// Slots run in parallel. A candidate that drops out of a race ranks behind all who stay in.
  /// To save memory a slot may be left empty; `build` then makes its solution at each need.
  /// `nested` is about how many evaluations `breed` spends on a slot through nest().
  void evaluate(std::span<Candidate> batch, const Exam& exam, const Breed& breed = {},
                const Build& build = {}, std::uint64_t nested = 0);

  /// Each outcome of one solution of a noisy problem, in the order of the cases.
  std::vector<Outcome> outcomes(const AnySolution& solution, const Exam& exam);

  /// The result of a noisy problem's solution on the scoring cases.
  Score score(const AnySolution& solution);

  /// Runs task(slot) in parallel, for an engine whose solutions bring their costs with them.
  void for_each_slot(std::size_t slots, const std::function<void(std::size_t)>& task,
                     std::uint64_t nested = 0);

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
  [[nodiscard]] Candidate& record() { return record_; }
  [[nodiscard]] const Candidate& record() const { return record_; }
  void offer(const Candidate& candidate);

  [[nodiscard]] const AnyProblem& problem() const { return problem_; }
  [[nodiscard]] Tally& tally() { return tally_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  /// Runs one trial of the solution in a slot.
  using Runner = std::function<Outcome(std::size_t, const Trial&)>;

  [[nodiscard]] std::uint64_t room() const { return limit_ - std::min(limit_, tally_.evaluations); }
  [[nodiscard]] bool is_tight(std::size_t slots, std::uint64_t nested) const;
  void race(std::span<Candidate> batch, const Exam& exam, const Runner& run);
  std::vector<Outcome> run_trials(std::size_t slots, const Exam& exam, const Runner& run);

  const AnyProblem& problem_;
  bool noisy_;
  ThreadPool& pool_;
  const Interrupt& interrupt_;
  Tally tally_;
  std::uint64_t limit_ = unlimited;
  bool shares_limit_ = false;  ///< with nested searches, which then run one after another
  Candidate record_;
  double seconds_per_slot_ = 1;  ///< as last measured; it decides only how slots are shared out
};

}  // namespace strider
