#pragma once

#include <vector>

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// Tunes the parameters of one solution of a noisy problem along a gradient that is estimated from
/// random samples, as in Salimans's evolution strategy. Samples weigh by their cost and not by
/// their rank. With ranks, as in CMA-ES, a failure is no worse than a middling result, and so
/// tuning on single trials drifts towards solutions that fail half of the time.
class Ascent {
 public:
  Ascent() = default;

  /// Steps are measured by their effect on the solution's responses if the problem has a probe, and
  /// otherwise in the parameters' scales.
  Ascent(const Evaluator& evaluator, AnySolution solution);

  /// One generation of `count` samples, at a distance of about `step`.
  void advance(Evaluator& evaluator, std::size_t count, double step, const Cases& cases,
               Stream stream);

  /// The solution at the centre, averaged over the last few generations.
  [[nodiscard]] AnySolution centre(const AnyProblem& problem) const {
    return at(problem, smoothed_);
  }

  void serialize(auto& archive) {
    archive(base_, mean_, smoothed_, lows_, highs_, directions_, generations_);
  }

 private:
  [[nodiscard]] AnySolution at(const AnyProblem& problem, std::vector<double> values) const;
  [[nodiscard]] std::vector<double> offset(double step, Stream stream) const;

  AnySolution base_;
  std::vector<double> mean_, smoothed_;
  std::vector<double> lows_, highs_;  ///< empty for a solution with a probe
  std::vector<double> directions_;    ///< see Imitation; without a probe, the scales
  std::uint64_t generations_ = 0;
};

}  // namespace strider
