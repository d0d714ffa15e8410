#pragma once

#include <vector>

#include "gp/evaluate/evaluator.hpp"
#include "gp/operators/cma.hpp"

namespace strider {

/// Mirrors a value into its bounds. Clamping would leave a plateau outside them to drift on.
double reflect(double value, double low, double high);

/// The solution after the problem's variation "widen", which gives it more parameters.
AnySolution widened(AnySolution solution, const AnyProblem& problem);

/// A solution to tune from: the blank one, widened, if the problem can do that, or else a random
/// one. A random tree is wild and tuning seldom tames it; samples around the blank are random too.
AnySolution tuning_start(const AnyProblem& problem, Rng& rng);

/// Tunes the parameters of one solution by CMA-ES, each in units of its own scale.
class Tuner {
 public:
  /// CMA-ES keeps a matrix of this many rows and columns at most.
  static constexpr std::size_t most_parameters = 2000;

  Tuner() = default;

  /// Starts at `solution`, with this standard deviation.
  Tuner(const AnyProblem& problem, AnySolution solution, double step);

  [[nodiscard]] bool is_idle() const { return base_.empty(); }
  [[nodiscard]] std::size_t dimensions() const { return cma_.mean().size(); }
  [[nodiscard]] std::uint64_t generations() const { return generations_; }
  [[nodiscard]] Cma& distribution() { return cma_; }

  /// One generation of `population` samples. Returns them with their costs, best first.
  /// Of more than `kept`, only that many random ones and the best are ever held in memory.
  std::vector<Individual> advance(Evaluator& evaluator, std::size_t population, const Cases& cases,
                                  Stream stream, std::size_t kept = SIZE_MAX);

  /// The solution at the centre of the distribution. Under noise it beats any one sample.
  [[nodiscard]] AnySolution centre(const AnyProblem& problem) const {
    return at(problem, smoothed_);
  }

  void serialize(auto& archive) {
    archive(base_, cma_, smoothed_, generations_);
    archive(values_, axes_);
  }

 private:
  /// A parameter that is tuned.
  struct Axis {
    std::uint64_t index;
    double scale, low, high;

    void serialize(auto& archive) { archive(index, scale, low, high); }
  };

  [[nodiscard]] AnySolution at(const AnyProblem& problem, const Cma::Point& point) const;

  AnySolution base_;
  std::vector<double> values_;  ///< of all its parameters
  std::vector<Axis> axes_;
  Cma cma_;
  Cma::Point smoothed_;  ///< the mean, averaged over the last few generations
  std::uint64_t generations_ = 0;
};

}  // namespace strider
