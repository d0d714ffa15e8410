#pragma once

#include <algorithm>
#include <vector>

#include "gp/run/cluster.hpp"

namespace strider {

/// What the ranks must agree on after a round.
struct RoundEnd {
  bool interrupted = false;
  bool out_of_evaluations = false;
  bool out_of_time = false;
  bool checkpoint_due = false;
  bool publication_due = false;
  bool glimpse_due = false;
  bool half_time = false;
  int signal = 0;

  void serialize(auto& archive) {
    archive(interrupted, out_of_evaluations, out_of_time, checkpoint_due, publication_due,
            glimpse_due, half_time, signal);
  }

  /// The leader's clock counts; a signal or an interruption on any rank does.
  [[nodiscard]] RoundEnd agreed(const Cluster& cluster) const {
    const std::vector<RoundEnd> all = cluster.share(*this);
    RoundEnd outcome = all[0];
    for (const RoundEnd& end : all) {
      outcome.interrupted |= end.interrupted;
      outcome.out_of_evaluations |= end.out_of_evaluations;
      outcome.signal = std::max(outcome.signal, end.signal);
    }
    outcome.out_of_time |= outcome.interrupted && outcome.signal == 0;
    outcome.out_of_evaluations &= !outcome.interrupted;
    return outcome;
  }
};

}  // namespace strider
