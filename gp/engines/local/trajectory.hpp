#pragma once

#include "gp/engines/engine.hpp"
#include "gp/engines/local/pace.hpp"
#include "gp/search/moves/any_state.hpp"

namespace strider {

/// The option `restarts`; nothing means no limit.
std::optional<std::uint64_t> read_restarts(Options& options);

/// The cases of an engine that compares costs across rounds, and so never changes its cases.
Cases read_fixed_cases(Options& options, const Abilities& abilities);

struct TrajectorySettings {
  std::uint64_t round = 1;  ///< most evaluations in a round
  Cases cases;
  int batch = 1;
  std::optional<std::uint64_t> restarts;

  static TrajectorySettings read(Options& options, const Abilities& abilities);
  static TrajectorySettings read_with_restarts(Options& options, const Abilities& abilities);
};

/// How much random moves change the cost, leaving out those that change nothing.
struct MoveSizes {
  double mean = 1;
  double smallest = 1;

  /// A rise of the mean size is accepted half of the time.
  [[nodiscard]] double hot() const { return mean / 0.693; }
  /// A rise of the smallest size is accepted about once in 20,000 times.
  [[nodiscard]] double cold() const { return smallest / 10; }
  /// Between the two, for engines that keep one temperature.
  [[nodiscard]] double mild() const { return mean / 8; }
};

/// What the engines that make moves have in common: the states, the best solution so far, the
/// random stream, restarts, the trace and the size of a round.
class TrajectoryEngine : public Engine {
 public:
  void advance(const Round& round) final;
  [[nodiscard]] double best_cost() const final { return leader().record_cost(); }
  [[nodiscard]] AnySolution best() const final { return leader().record(); }
  [[nodiscard]] bool finished() const final { return finished_; }
  [[nodiscard]] Facts facts() const override { return facts_with({}); }
  void serialize(Archive& archive) override;

 protected:
  TrajectoryEngine(const SearchContext& context, const TrajectorySettings& settings,
                   std::size_t states = 1);

  /// Called once, when the states have their first solutions.
  virtual void begin() {}

  /// Does some work; it is called again for as long as the meter allows. Whatever is due at a
  /// count must be done before returning, so that the course is the same wherever it is cut.
  virtual void search(Meter meter) = 0;

  /// Counts a restart. Returns false, and finishes the search, if they are used up.
  bool may_restart();

  /// Moves to a fresh solution, if may_restart().
  bool restart();

  /// The next seed or, when those are used up, a random solution.
  AnySolution fresh_solution();

  /// Moves the first state to a solution, which counts as an evaluation.
  void jump(const AnySolution& solution);

  /// Samples the moves of the first state.
  MoveSizes measure_moves();

  /// Adds the first state to the trace, if there is one.
  void show(std::string_view event);
  [[nodiscard]] bool tracing() const {
    return context_.trace != nullptr && context_.trace->is_open();
  }

  /// The facts of every such engine, and then its own.
  [[nodiscard]] Facts facts_with(const Facts& own) const;

  /// Each state's share of the steps; empty unless the problem's states are Numbered.
  [[nodiscard]] std::vector<double> visit_shares(std::size_t index) const;

  AnyState& state(std::size_t index = 0) { return *states_[index]; }
  void swap_states(std::size_t a, std::size_t b);
  [[nodiscard]] const SearchContext& context() const { return context_; }
  Tally& tally() { return context_.evaluator.tally(); }
  Rng& rng() { return rng_; }

 private:
  [[nodiscard]] std::unique_ptr<AnyState> make_state(const AnySolution& solution,
                                                     std::optional<double> known_cost = {}) const;
  [[nodiscard]] const AnyState& leader() const;
  void start();
  void play(const Round& round);
  void search_one_step(Meter meter);
  void show_step();

  SearchContext context_;
  TrajectorySettings settings_;
  Rng rng_;
  Pace pace_;
  std::vector<std::unique_ptr<AnyState>> states_;  ///< null before the first round
  std::uint64_t starts_ = 0;
  std::uint64_t restarts_ = 0;
  bool finished_ = false;
  std::uint64_t round_end_ = 0;    ///< in evaluations
  std::uint64_t shown_steps_ = 0;  ///< for the trace only
};

}  // namespace strider
