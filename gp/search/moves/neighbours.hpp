#pragma once

#include <optional>

#include "gp/core/options.hpp"
#include "gp/search/concepts.hpp"
#include "gp/search/moves/meter.hpp"

namespace strider {

/// A scan cannot be cut short, so one that is longer than this is replaced by a sample.
inline constexpr std::uint64_t longest_scan = 1 << 20;

/// Reads how many neighbours are drawn where they cannot be listed.
std::uint64_t read_sample(Options& options, const Abilities& abilities);

/// Calls visit(move, cost after it) for all moves, or for a sample where they cannot be listed.
/// Moves that cost more than `bound` may be left out.
template <MoveState State>
void for_each_neighbour(State& state, std::uint64_t sample, [[maybe_unused]] const double& bound,
                        Rng& rng, Tally& tally, auto&& visit) {
  [[maybe_unused]] bool listed = true;
  if constexpr (requires { state.move_count(); }) listed = state.move_count() <= longest_scan;
  std::uint64_t count = 0;
  if constexpr (Screened<State>) {
    if (listed) {
      count = state.move_count();
      state.for_each_move(visit, bound);
    }
  } else if constexpr (Enumerable<State>) {
    if (listed) {
      state.for_each_move([&](const auto& move, double cost) {
        ++count;
        visit(move, cost);
      });
    }
  }
  tally.evaluations += count;
  for (std::uint64_t drawn = 0; count == 0 && drawn < sample; ++drawn) {
    const auto move = state.propose(rng);
    ++tally.evaluations;
    visit(move, state.cost_after(move));
  }
}

/// The item with the lowest score of those offered; ties are broken at random.
template <class Item>
struct Lowest {
  double score = no_cost;
  std::optional<Item> item;
  std::uint64_t ties = 0;

  void offer(const Item& offered, double offered_score, Rng& rng) {
    if (offered_score > score) return;
    ties = offered_score < score ? 1 : ties + 1;
    score = offered_score;
    if (ties == 1 || rng.below(ties) == 0) item = offered;
  }
};

}  // namespace strider
