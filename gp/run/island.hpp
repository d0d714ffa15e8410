#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gp/engines/engine.hpp"
#include "gp/evaluate/validator.hpp"
#include "gp/run/population_summary.hpp"
#include "gp/store/checkpoint.hpp"

namespace strider {

struct IslandSettings {
  int count = 1;
  std::uint64_t migration_interval = 10;
  std::size_t migrants = 2;

  static IslandSettings read(Options& options);
};

/// Everything that decides the course of a search.
struct SearchPlan {
  std::shared_ptr<const AnyProblem> problem;
  std::string engine_name;
  EngineFactory make_engine;
  std::uint64_t seed = 1;
  IslandSettings islands;
  std::vector<AnySolution> seeds;
  std::shared_ptr<Trace> trace;  ///< of the first island; usually none
};

/// What all ranks learn of an island after each round.
struct IslandStatus {
  Tally tally;
  double best_cost = no_cost;      ///< as the engine sees it
  double champion_cost = no_cost;  ///< validated, if the problem is noisy
  double champion_merit = no_cost;
  std::uint64_t champion_generation = 0;
  std::uint64_t best_id = 0;  ///< see Engine; 0 if the champion is a seed
  double work_per_case = 0;
  std::uint64_t front_size = 0;
  bool finished = false;
  std::optional<PopulationSummary> summary;

  void serialize(auto& archive) {
    archive(tally, best_cost, champion_cost, champion_merit, champion_generation, best_id,
            work_per_case, front_size, finished, summary);
  }
};

/// One engine, with its own random stream, counts and champion.
class Island {
 public:
  /// The arguments must outlive the island.
  Island(const SearchPlan& plan, int number, ThreadPool& pool, const Interrupt& interrupt);

  /// From now on the engine notes its births. Call it before anything else.
  void keep_births();
  [[nodiscard]] std::vector<Birth>& births() { return births_->all(); }

  /// Returns false if the budget cut the round short; it must then be undone.
  [[nodiscard]] bool advance(Round round);

  [[nodiscard]] bool is_sudden(std::uint64_t round) const {
    return engine_->is_sudden(round - first_round_);
  }

  /// Only after the first round.
  [[nodiscard]] IslandStatus status(bool with_summary) const;
  [[nodiscard]] Champion champion() const;

  [[nodiscard]] const AnySolution& parent() const { return validator_.parent(); }
  [[nodiscard]] Evaluator& evaluator() { return evaluator_; }
  [[nodiscard]] Engine& engine() { return *engine_; }

  [[nodiscard]] std::string save();
  void load(std::string bytes);

  /// The state and, once there are any, the solutions as text.
  [[nodiscard]] StoredIsland store(bool has_begun);

  /// Returns false if the state is from another release. A new engine then starts from the stored
  /// solutions, and has played its first round.
  bool open(StoredIsland stored, std::uint64_t generation);

 private:
  [[nodiscard]] bool record_beats_engine() const;
  [[nodiscard]] std::uint64_t best_id() const;
  void make_engine();
  void serialize(Archive archive);

  const SearchPlan& plan_;
  int number_;
  const AnyProblem& problem_;
  bool noisy_;
  bool alone_;
  std::vector<AnySolution> inherited_;  ///< from another release's engine; they replace the seeds
  std::uint64_t first_round_ = 0;       ///< the run's round in which this engine began
  Trace* trace_;
  Evaluator evaluator_;
  std::optional<Births> births_;
  std::unique_ptr<Engine> engine_;
  Validator validator_;
};

}  // namespace strider
