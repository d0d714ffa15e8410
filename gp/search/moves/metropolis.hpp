#pragma once

#include <cmath>

#include "gp/search/moves/meter.hpp"
#include "gp/search/moves/tracked.hpp"

namespace strider {

/// Whether to go from the cost `here` to `there`: always if it is no higher, and otherwise with the
/// chance exp(-rise * coldness). Coldness is one over the temperature.
inline bool accepts(double here, double there, double coldness, Rng& rng) {
  const double x = (there - here) * coldness;
  const double draw = rng.uniform();
  // Taylor polynomials on both sides of exp(-x) settle most draws. Falls take the same branch as
  // small rises, since the sign of a change cannot be predicted.
  const double even = 1 + 0.5 * x * x;
  const double odd = x + x * x * x * (1.0 / 6);
  if (static_cast<int>(there <= here) + static_cast<int>(draw < even - odd) > 0) return true;
  return draw * (even + odd) < 1 && draw < std::exp(-x);
}

/// The Metropolis chain, on a Balanced state's symmetric proposals or on the ordinary ones. At an
/// infinite temperature it is a random walk.
template <bool Symmetric = false, MoveState State>
void metropolis(Tracked<State>& state, double temperature, Rng& shared_rng, Meter meter) {
  const double coldness = 1 / temperature;
  // Local copies stay in registers.
  Rng rng = shared_rng;
  std::conditional_t<Evaluating<State>, std::uint64_t&, std::uint64_t> evaluations =
      meter.tally.evaluations;
  std::uint64_t steps = 0;
  double here = state->cost();
  const auto attempt = [&](const typename State::Move& move) {
    if (!accepts(here, state->cost_after(move), coldness, rng)) return state.stay();
    state.apply(move);
    here = state->cost();
    ++steps;
  };
  for (; evaluations < meter.evaluation_limit && here > meter.target_cost; ++evaluations) {
    if constexpr (Symmetric) {
      const auto move = state->propose_symmetric(rng);
      move ? attempt(*move) : state.stay();
    } else {
      attempt(state->propose(rng));
    }
  }
  shared_rng = rng;
  meter.tally.evaluations = evaluations;
  meter.tally.steps += steps;
}

}  // namespace strider
