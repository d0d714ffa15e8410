#pragma once

#include <optional>

#include "gp/search/concepts.hpp"
#include "gp/search/meter.hpp"

namespace strider {

enum class ClimbRule : std::uint8_t {
  steepest,    ///< the best neighbour; ties are broken at random
  first,       ///< the first random neighbour that will do
  stochastic,  ///< any better neighbour, with equal chances
};

struct ClimbSettings {
  ClimbRule rule = ClimbRule::first;
  std::uint64_t sideways = 0;  ///< most moves in a row that leave the cost as it is
  std::uint64_t patience = 1;  ///< first-choice gives up after this many refusals in a row
  std::uint64_t sample = 1;    ///< the neighbours drawn, where they cannot be listed
};

/// How far a climb has come since it last gained.
struct ClimbMemory {
  std::uint64_t sideways = 0;
  std::uint64_t refusals = 0;

  void serialize(auto& archive) { archive(sideways, refusals); }
};

/// Calls visit(move, cost after it) for all moves, or for a sample where they cannot be listed.
template <MoveState State>
void for_each_neighbour(State& state, std::uint64_t sample, Rng& rng, auto&& visit) {
  if constexpr (Enumerable<State>) {
    state.for_each_move(visit);
  } else {
    for (std::uint64_t i = 0; i < sample; ++i) {
      const auto move = state.propose(rng);
      visit(move, state.cost_after(move));
    }
  }
}

/// The neighbour that a steepest or a stochastic climb would go to, if any is no worse.
template <MoveState State>
std::optional<typename State::Move> best_neighbour(State& state, const ClimbSettings& settings,
                                                   Rng& rng, Tally& tally) {
  const double here = state.cost();
  std::optional<typename State::Move> chosen;
  double best = here;
  std::uint64_t ties = 0;
  for_each_neighbour(state, settings.sample, rng, [&](const auto& move, double cost) {
    ++tally.evaluations;
    // To a stochastic climb all gains are alike.
    if (settings.rule == ClimbRule::stochastic && cost < here) cost = -no_cost;
    if (cost > best) return;
    ties = cost < best ? 1 : ties + 1;
    best = cost;
    if (rng.below(ties) == 0) chosen = move;
  });
  return chosen;
}

/// Hill climbing. Returns true when it is stuck, and false when the meter stops it.
template <MoveState State>
bool climb(State& state, const ClimbSettings& settings, ClimbMemory& memory, Rng& rng,
           Meter meter) {
  const auto take = [&](const typename State::Move& move) {
    const auto cost = state.cost_after(move);
    const bool gains = cost < state.cost();
    if (!gains && (cost != state.cost() || memory.sideways >= settings.sideways)) return false;
    memory = {.sideways = gains ? 0 : memory.sideways + 1};
    state.apply(move);
    ++meter.tally.steps;
    return true;
  };
  while (meter.allows(state.cost())) {
    if (settings.rule == ClimbRule::first) {
      ++meter.tally.evaluations;
      if (!take(state.propose(rng)) && ++memory.refusals >= settings.patience) return true;
    } else {
      const auto move = best_neighbour(state, settings, rng, meter.tally);
      if (!move || !take(*move)) return true;
    }
  }
  return false;
}

}  // namespace strider
