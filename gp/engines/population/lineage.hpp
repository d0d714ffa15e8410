#pragma once

#include <cmath>
#include <vector>

#include "gp/operators/tuner.hpp"

namespace strider {

struct LineageSettings {
  std::size_t population;
  std::uint64_t stint;  ///< generations of tuning
  double step;
  double pruning;
  bool mutation;
  bool crossover;
  int most_cases;
  double most_effort;
  double survivors;

  static LineageSettings read(Options& options);

  /// Young lineages are tested briefly, and forgiven their failures, so that they dare to be fast.
  /// With each stint the tests grow longer and stricter.
  [[nodiscard]] Cases cases_for(int stints, std::uint64_t round) const;
};

/// A solution that is improved in stints. A stint prunes it, adds structure by mutation and
/// crossover, and then tunes all its parameters together.
class Lineage {
 public:
  Lineage() = default;
  explicit Lineage(AnySolution founder) : solution_(std::move(founder)) {}

  [[nodiscard]] bool empty() const { return solution_.empty(); }
  [[nodiscard]] bool is_in_stint() const { return !tuner_.is_idle(); }

  /// Those completed.
  [[nodiscard]] int stints() const { return stints_; }

  /// As it was when its last stint ended.
  [[nodiscard]] const AnySolution& settled() const { return solution_; }

  /// As it is now.
  [[nodiscard]] AnySolution current(const AnyProblem& problem) const {
    return is_in_stint() ? tuner_.centre(problem) : solution_;
  }

  /// `mate` gives the subtrees for crossover.
  void begin_stint(const AnyProblem& problem, const AnySolution& mate,
                   const LineageSettings& settings, Rng& rng);

  /// One generation of the stint. Returns its members, best first.
  std::vector<Individual> advance(Evaluator& evaluator, const LineageSettings& settings,
                                  std::uint64_t round, Stream stream);

  [[nodiscard]] bool stint_is_over(const LineageSettings& settings) const {
    return tuner_.generations() >= settings.stint;
  }

  void end_stint(AnySolution result);

  void serialize(auto& archive) { archive(solution_, tuner_, stints_); }

 private:
  /// Late gains are small beside the noise, so an old lineage takes more samples and finer steps.
  [[nodiscard]] double maturity() const;
  [[nodiscard]] double fineness() const { return 1 / std::sqrt(maturity()); }

  AnySolution solution_;
  Tuner tuner_;
  int stints_ = 0;
};

}  // namespace strider
