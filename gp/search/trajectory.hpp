#pragma once

#include "gp/search/any_state.hpp"
#include "gp/search/engine.hpp"

namespace strider {

struct TrajectorySettings {
  std::uint64_t round = 1;  ///< most evaluations in a round
  int cases = 1;
  int batch = 1;

  static TrajectorySettings read(Options& options, const Abilities& abilities);
};

/// What the engines that move one solution have in common: the state, the best solution so far,
/// the random stream and the size of a round.
class TrajectoryEngine : public Engine {
 public:
  void advance(const Round& round) final;
  [[nodiscard]] double best_cost() const final;
  [[nodiscard]] AnySolution best() const final;
  void serialize(Archive& archive) override;

 protected:
  TrajectoryEngine(const SearchContext& context, TrajectorySettings settings);

  /// Moves the state until the meter stops it or the engine has finished.
  virtual void search(Meter meter) = 0;

  /// Keeps the present solution if it is the best so far, and moves to the next seed or, when
  /// those are used up, to a random solution.
  void restart();

  AnyState& state() { return *state_; }
  Rng& rng() { return rng_; }

 private:
  [[nodiscard]] std::unique_ptr<AnyState> make_state(const AnySolution& solution) const;
  [[nodiscard]] bool state_is_best() const;

  SearchContext context_;
  TrajectorySettings settings_;
  Rng rng_;
  std::unique_ptr<AnyState> state_;
  Candidate best_;  ///< of the states that were left behind
  std::uint64_t starts_ = 0;
  std::uint64_t round_end_ = 0;  ///< in evaluations
};

}  // namespace strider
