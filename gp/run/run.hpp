#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "gp/core/budget.hpp"
#include "gp/evaluate/hall_of_fame.hpp"
#include "gp/run/archipelago.hpp"
#include "gp/run/keeper.hpp"
#include "gp/run/round_end.hpp"
#include "gp/run/timekeeper.hpp"

namespace strider {

/// `bound` takes the place of `optimum` in the result for an input with doubts.
enum class Stop : std::uint8_t {
  optimum,
  target,
  engine,
  generations,
  evaluations,
  time,
  signal,
  bound
};

/// "optimum", "target" and so on.
std::string name_of(Stop stop);

struct Progress {
  std::uint64_t generation = 0;
  double seconds = 0;
  Tally tally;
  double value = 0;  ///< the champion's; for a noisy problem, on the validation cases
  bool is_validation = false;
  double last_gain = 0;  ///< s; when a noisy search found its champion
};

struct Result : Progress {
  Stop stop = Stop::time;
  int signal = 0;
  /// Empty if a signal came in the first generation, and on all ranks but the leader. If the time
  /// ended in it, `generation` is 0, and this is the best that had been made by then. Also empty
  /// if no solution had a defined cost; `value` is then infinite.
  AnySolution solution;
  /// It has a score if the problem is noisy and a signal left time for it; `value` is its mean.
  Provenance provenance;
  std::optional<Score> parent_score;  ///< of the best solution that a noisy search began from
  Facts facts;
  std::vector<Individual>
      front;  ///< the best of each size or the trade-offs, if the engine gives them
  std::vector<std::string> doubts;  ///< those of the problem's Measure
};

struct RunSettings {
  Budget budget;
  double checkpoint_seconds = 60;
  Clock clock = Clock::waking;
  double preparation_seconds = 0;  ///< what the problem took, once it was read, to get ready
  std::stop_token stop;            ///< ends this run alone, as SIGINT ends all
};

/// Takes a search to the end of its budget, and keeps its work safe on the way.
class Run {
 public:
  /// The arguments must outlive the run.
  Run(const SearchPlan& plan, const RunSettings& settings, ThreadPool& pool,
      const Cluster& cluster);

  /// Saves checkpoints and results. All ranks call this; only the leader has a folder.
  void keep_in(RunFolder* folder, Recipe recipe);

  /// Goes on from a checkpoint. Its recipe is not used.
  void restore(Checkpoint checkpoint);

  /// `observe` sees every generation.
  Result finish(const std::function<void(const Progress&)>& observe = {});

  /// Nothing while there is more to do.
  [[nodiscard]] std::optional<Stop> reason_to_stop() const;

 private:
  [[nodiscard]] int pending_signal() const;
  [[nodiscard]] int leading_island() const;
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] std::optional<Stop> goal_met_by(double cost) const;
  [[nodiscard]] Round next_round() const;
  [[nodiscard]] bool evaluations_may_run_out() const;
  [[nodiscard]] double closing_seconds() const;

  void rehearse_closing();
  [[nodiscard]] std::vector<std::string> timed_snapshot();
  RoundEnd play_round();
  void rescue(std::vector<std::string> snapshot);
  void record_generation();
  void record_births();
  void add_history_row();
  void publish_population();
  void publish_glimpse();
  [[nodiscard]] Champion champion() const;
  [[nodiscard]] std::vector<Individual> front() const;
  Champion publish_best();
  std::vector<Individual> publish_front();
  void save_checkpoint();
  Result conclude(Stop stop, Champion best, std::vector<Individual> front);

  const SearchPlan& plan_;
  const AnyProblem& problem_;
  const bool noisy_;
  const Measure measure_;
  const RunSettings settings_;
  ThreadPool& pool_;
  const Cluster& cluster_;

  Timekeeper clock_;
  std::uint64_t earlier_work_ = 0;
  bool round_is_undoable_ = false;
  double storing_seconds_ = 0;  ///< for the islands of a checkpoint; measured at half time
  std::optional<double> finishing_seconds_;  ///< for one solution; measured at half time
  Interrupt interrupt_;

  Archipelago islands_;
  std::vector<IslandStatus> statuses_;  ///< empty before the first generation
  std::uint64_t generation_ = 0;
  std::uint64_t largest_round_ = 0;  ///< in evaluations
  std::optional<Tally> cut_tally_;   ///< set when the evaluations ran out within a round
  bool out_of_time_ = false;
  int signal_ = 0;
  History history_;
  HallOfFame hall_;
  Pedigree pedigree_;
  double last_gain_ = 0;

  std::optional<Recipe> recipe_;  ///< set if the run is kept
  RunFolder* folder_ = nullptr;
  std::optional<Keeper> keeper_;  ///< where there is a folder
  double last_checkpoint_ = 0;
  double next_publication_ = 0;
  double next_glimpse_ = 1;
  bool champion_is_published_ = true;
};

}  // namespace strider
