#pragma once

#include <cmath>

#include "gp/search/loops/tracked.hpp"
#include "gp/search/meter.hpp"

namespace strider {

/// True with the chance exp(-x), where x is a rise in cost over the temperature.
inline bool accepts_rise(double x, Rng& rng) {
  const double draw = rng.uniform();
  // 1 - x <= exp(-x) <= 1 / (1 + x + x^2 / 2 + x^3 / 6), which settles most draws without exp().
  if (draw * (1 + x + x * x * (0.5 + x * (1.0 / 6))) >= 1) return false;
  return draw < 1 - x || draw < std::exp(-x);
}

/// The Metropolis chain. At an infinite temperature it is a random walk.
template <MoveState State>
void metropolis(Tracked<State>& state, double temperature, Rng& shared_rng, Meter meter) {
  const double coldness = 1 / temperature;
  // Local copies stay in registers.
  Rng rng = shared_rng;
  std::uint64_t evaluations = meter.tally.evaluations;
  std::uint64_t steps = 0;
  for (double here = state->cost();
       evaluations < meter.evaluation_limit && here > meter.target_cost; ++evaluations) {
    const auto move = state->propose(rng);
    const double there = state->cost_after(move);
    if (there <= here || accepts_rise((there - here) * coldness, rng)) {
      state.apply(move);
      here = state->cost();
      ++steps;
    } else {
      state.stay();
    }
  }
  shared_rng = rng;
  meter.tally.evaluations = evaluations;
  meter.tally.steps += steps;
}

}  // namespace strider
