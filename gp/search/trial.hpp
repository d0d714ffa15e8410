#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "gp/core/interrupt.hpp"
#include "gp/core/statistics.hpp"

namespace strider {

/// Worse than any real cost. NaN is turned into this before anything compares it.
inline constexpr double no_cost = std::numeric_limits<double>::infinity();

inline double comparable(double cost) { return std::isnan(cost) ? no_cost : cost; }

/// A noisy problem keeps three disjoint sets of cases. Training steers the search, validation
/// picks the champion, and scoring influences nothing.
enum class Purpose : std::uint8_t { training, validation, scoring };

/// One run of one solution of a noisy problem.
struct Trial {
  Purpose purpose = Purpose::training;
  std::uint64_t index = 0;  ///< of the case, within its set
  /// Above 1, the run goes on for this many times its length, to see whether it fails later.
  /// The cost is still that of the usual length; a later failure adds a penalty. Below 1, the run
  /// may be cut to this share, and its cost is compared only with others of the same length.
  double effort = 1;
  const Interrupt* interrupt = &never_interrupt;
  bool wants_errors = false;  ///< asks an exact objective to fill in Outcome::errors
};

/// Where a solution lies on a map of kinds of behaviour; each axis runs from 0 to 1.
using Behaviour = std::array<double, 2>;

/// What an objective says of one solution. A problem fills in only what it has.
struct Outcome {
  double cost = no_cost;
  double penalty = 0;  ///< added to the cost when solutions are compared, but never reported
  bool failed = false;
  Behaviour behaviour{};
  std::uint64_t work = 1;  ///< in proportion to the time taken, such as steps simulated

  // These count for an exact problem.
  double violation = 0;            ///< by how much the constraints are broken
  std::vector<double> objectives;  ///< further costs, to be minimised too
  std::vector<double> errors;      ///< one for each case, such as a row of a truth table
};

inline constexpr int default_scoring_cases = 256;

/// A solution's result on scoring cases, in the problem's own sense and unit.
struct Score {
  double mean = 0;
  double standard_error = 0;
  std::uint64_t failures = 0;
  std::vector<double> values;  ///< one for each case

  static Score of(std::vector<double> values, std::uint64_t failures) {
    return {strider::mean(values), strider::standard_error(values), failures, std::move(values)};
  }
};

/// Where a saved solution came from. Nothing here depends on a clock or on the threads.
struct Provenance {
  std::string engine;
  std::uint64_t seed = 0;
  std::uint64_t generation = 0;
  std::optional<double> validation;
  std::optional<Score> score;
};

}  // namespace strider
