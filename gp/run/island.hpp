#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gp/search/population.hpp"
#include "gp/search/referee.hpp"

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
  double work_per_case = 0;
  std::uint64_t front_size = 0;
  bool finished = false;
  std::optional<Census> census;

  void serialize(auto& archive) {
    archive(tally, best_cost, champion_cost, champion_merit, champion_generation, work_per_case,
            front_size, finished, census);
  }
};

/// One engine, with its own random stream, counts and champion.
class Island {
 public:
  /// The arguments must outlive the island.
  Island(const SearchPlan& plan, int number, ThreadPool& pool, const Interrupt& interrupt);

  /// Returns false if the budget cut the round short; it must then be undone.
  [[nodiscard]] bool advance(const Round& round);

  /// Only after the first round.
  [[nodiscard]] IslandStatus status(bool with_census) const;
  [[nodiscard]] Champion champion() const;

  [[nodiscard]] const AnySolution& parent() const { return referee_.parent(); }
  [[nodiscard]] Evaluator& evaluator() { return evaluator_; }
  [[nodiscard]] Engine& engine() { return *engine_; }

  [[nodiscard]] std::string save();
  void load(std::string bytes);

 private:
  [[nodiscard]] bool record_beats_engine() const;
  void serialize(Archive archive);

  const AnyProblem& problem_;
  bool noisy_;
  bool alone_;
  std::span<const AnySolution> seeds_;
  Trace* trace_;
  Evaluator evaluator_;
  std::unique_ptr<Engine> engine_;
  Referee referee_;
};

}  // namespace strider
