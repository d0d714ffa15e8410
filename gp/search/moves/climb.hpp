#pragma once

#include <optional>

#include "gp/core/options.hpp"
#include "gp/search/moves/neighbours.hpp"
#include "gp/search/moves/tracked.hpp"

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

  static ClimbSettings read(Options& options, const Abilities& abilities);
};

/// How far a climb has come since it last gained.
struct ClimbMemory {
  std::uint64_t sideways = 0;
  std::uint64_t refusals = 0;

  void serialize(auto& archive) { archive(sideways, refusals); }
};

/// The neighbour that a steepest or a stochastic climb would go to, if any is no worse.
template <MoveState State>
std::optional<typename State::Move> best_neighbour(State& state, const ClimbSettings& settings,
                                                   Rng& rng, Tally& tally) {
  const double here = state.cost();
  const bool stochastic = settings.rule == ClimbRule::stochastic;
  Lowest<typename State::Move> best{.score = here};
  for_each_neighbour(state, settings.sample, stochastic ? here : best.score, rng, tally,
                     [&](const auto& move, double cost) {
                       // To a stochastic climb all gains are alike.
                       best.offer(move, stochastic && cost < here ? -no_cost : cost, rng);
                     });
  return best.item;
}

/// Hill climbing. Returns true when it is stuck, and false when the meter stops it.
template <MoveState State>
bool climb(Tracked<State>& state, const ClimbSettings& settings, ClimbMemory& memory, Rng& rng,
           Meter meter) {
  const auto take = [&](const typename State::Move& move) {
    const auto cost = state->cost_after(move);
    const bool gains = cost < state->cost();
    if (!gains && (cost != state->cost() || memory.sideways >= settings.sideways)) return false;
    memory = {.sideways = gains ? 0 : memory.sideways + 1};
    state.apply(move);
    ++meter.tally.steps;
    return true;
  };
  while (meter.allows(state->cost())) {
    if (settings.rule != ClimbRule::first) {
      const auto move = best_neighbour(*state, settings, rng, meter.tally);
      if (!move || !take(*move)) return true;
    } else if constexpr (Guided<State>) {
      if (state->settled()) return true;
      ++meter.tally.evaluations;
      if (const auto move = state->next_candidate(rng)) take(*move);
    } else {
      const auto move = state->propose(rng);
      ++meter.tally.evaluations;
      if (!take(move) && ++memory.refusals >= settings.patience) return true;
    }
  }
  return false;
}

}  // namespace strider
