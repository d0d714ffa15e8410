#pragma once

#include "gp/search/trial.hpp"
#include "gp/tree/tree.hpp"
#include "sim/physics.hpp"

namespace strider {

/// Leg crossings a second, at the top of the map of gaits.
inline constexpr double busiest_legs = 6;

struct TrialSettings {
  double fall_penalty;
  bool fine_training;

  static TrialSettings read(Options& options);
};

/// An episode as a search sees it, with penalties for a fall and for leaning on the solver's error.
Outcome run_trial(const Forest& programs, const Physics& physics, const TrialSettings& settings,
                  const Trial& trial);

}  // namespace strider
