#pragma once

// Focused search with weights on the constraints, after DDFW and TaSSAT. It makes only moves that
// lower the violated weight. Where there is none, each violated constraint takes weight from a
// satisfied one, until the valley has filled up.

#include "gp/search/moves/neighbours.hpp"
#include "gp/search/state_concepts.hpp"

namespace strider {

template <Weighted State>
class Weighting {
  using Move = typename State::Move;

 public:
  Weighting(State& state, Rng& rng, Tally& tally) : state_(state), rng_(rng), tally_(tally) {
    state.weigh(first_weight);
  }

  /// The move that gains the most. If none gains, it shifts weights and gives nothing.
  std::optional<Move> choose() {
    Lowest<Move> best;
    state_.for_each_gain(most_moves, [&](const Move& move, std::int64_t gain) {
      ++tally_.evaluations;
      best.offer(move, -static_cast<double>(gain), rng_);
    });
    if (best.item) return best.item;
    for (const std::uint32_t violation : state_.violations()) {
      ++tally_.evaluations;
      if (const auto donor = donor_for(violation)) transfer(*donor, violation);
    }
    return std::nullopt;
  }

 private:
  static constexpr std::int64_t first_weight = 100;
  static constexpr double stranger_chance = 0.1;
  // These keep a step short on a large instance.
  static constexpr std::size_t most_moves = 64;
  static constexpr std::size_t most_allies = 256;
  static constexpr int most_strangers = 16;

  [[nodiscard]] std::int64_t weight(std::uint32_t constraint) const {
    return state_.weights()[constraint];
  }

  std::optional<std::uint32_t> donor_for(std::uint32_t violation) {
    const auto ally = rng_.chance(stranger_chance) ? std::nullopt : heaviest_ally(violation);
    return ally ? ally : stranger();
  }

  /// Of those that are satisfied and have at least their first weight.
  std::optional<std::uint32_t> heaviest_ally(std::uint32_t violation) {
    auto allies = state_.allies(violation, rng_);
    if (allies.size() > most_allies)
      allies = allies.subspan(rng_.below(allies.size() - most_allies + 1), most_allies);
    std::uint32_t heaviest = 0;
    std::int64_t most = 0;
    for (const std::uint32_t ally : allies) {
      const std::int64_t offer = state_.is_violated(ally) ? 0 : weight(ally);
      heaviest = offer > most ? ally : heaviest;
      most = std::max(most, offer);
    }
    return most >= first_weight ? std::optional(heaviest) : std::nullopt;
  }

  /// A random satisfied constraint; if one turns up, one that has at least its first weight.
  std::optional<std::uint32_t> stranger() {
    std::optional<std::uint32_t> found;
    for (int i = 0; i < most_strangers && !(found && weight(*found) >= first_weight); ++i) {
      const std::uint32_t drawn = rng_.below(state_.weights().size());
      if (!state_.is_violated(drawn)) found = drawn;
    }
    return found;
  }

  /// An untouched donor gives half of its weight; others give 17 and 7.5 % of theirs.
  void transfer(std::uint32_t donor, std::uint32_t violation) {
    const std::int64_t held = weight(donor);
    const std::int64_t amount =
        held == first_weight ? held / 2 : std::min(held, 17 + held * 3 / 40);
    state_.add_weight(donor, -amount);
    state_.add_weight(violation, amount);
  }

  State& state_;
  Rng& rng_;
  Tally& tally_;
};

}  // namespace strider
