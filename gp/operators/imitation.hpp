#pragma once

#include <vector>

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// Compares solutions with a model by how they respond in the situations that the model meets. That
/// takes no trial and has no noise, so it can choose among changes too slight for trials to rank.
/// The problem must have a probe.
class Imitation {
 public:
  /// A solution with more nodes is not fitted, since that would cost more than many trials.
  static constexpr std::size_t largest = 1000;

  Imitation(const Evaluator& evaluator, const AnySolution& model);

  [[nodiscard]] std::vector<double> constants(const AnySolution& solution) const {
    return probe_.constants(solution);
  }

  /// The root mean square of the differences from the model's responses.
  [[nodiscard]] double unlikeness(const AnySolution& solution) const;

  /// Moves the constants, by least squares, so that the solution responds as nearly like the model
  /// as its structure allows. Returns the unlikeness that is left.
  double fit(AnySolution& solution) const;

  /// Sets constants to 0, and moves the others to make up for it, as in Hassibi and Stork's Optimal
  /// Brain Surgeon. Those go first that lose least for each node that the variation "tidy" then
  /// removes, until `size` nodes are left and the next would pass `tolerance`.
  void thin(AnySolution& solution, std::size_t size, double tolerance) const;

  /// Directions in the space of the constants, one after another. Each changes the responses by
  /// about 1, and in a way that the others do not.
  [[nodiscard]] std::vector<double> directions(const AnySolution& solution) const;

 private:
  const Evaluator& evaluator_;
  const AnyProblem& problem_;
  Probe probe_;
  std::vector<double> wanted_;
};

}  // namespace strider
