#pragma once

#include <algorithm>
#include <chrono>

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// Cuts an inner loop into slices of about a millisecond, between which a round can be abandoned.
/// A loop takes the same course wherever it is cut, so this clock changes no result.
class Pace {
 public:
  /// Calls work(meter) with a meter that ends sooner. Throws Interrupted if the round is given up.
  void run_slice(const Meter& meter, const Evaluator& evaluator, const auto& work) {
    using namespace std::chrono;
    evaluator.check_interrupt();
    const std::uint64_t end = meter.tally.evaluations + evaluations_;
    const auto began = steady_clock::now();
    work(meter.until(end));
    const auto taken = steady_clock::now() - began;
    if (taken > milliseconds(2)) evaluations_ = std::max<std::uint64_t>(evaluations_ / 2, 1);
    if (taken < microseconds(500) && meter.tally.evaluations >= end) evaluations_ *= 2;
  }

 private:
  std::uint64_t evaluations_ = 1;
};

}  // namespace strider
