#pragma once

#include <algorithm>
#include <cstdint>

#include "gp/search/trial.hpp"

namespace strider {

/// The upper limit of options that count steps.
inline constexpr std::int64_t longest_count = 1'000'000'000'000;

inline constexpr std::uint64_t unlimited = ~std::uint64_t{0};

/// What a search has done so far.
struct Tally {
  std::uint64_t evaluations = 0;  ///< solutions or moves whose cost was worked out
  std::uint64_t steps = 0;        ///< moves made, or children born
  std::uint64_t work = 0;         ///< the sum of Outcome::work, validation included

  Tally& operator+=(const Tally& other) {
    evaluations += other.evaluations;
    steps += other.steps;
    work += other.work;
    return *this;
  }

  void serialize(auto& archive) { archive(evaluations, steps, work); }
};

/// Tells an inner loop when to return. A loop must be able to go on from there exactly as if it
/// had never returned, because where it is cut depends on the budget.
struct Meter {
  Tally& tally;
  std::uint64_t evaluation_limit;
  double target_cost;

  [[nodiscard]] bool allows(double cost) const {
    return tally.evaluations < evaluation_limit && cost > target_cost;
  }

  /// The same meter, which also stops at this count of evaluations.
  [[nodiscard]] Meter until(std::uint64_t evaluations) const {
    return {tally, std::min(evaluation_limit, evaluations), target_cost};
  }
};

}  // namespace strider
