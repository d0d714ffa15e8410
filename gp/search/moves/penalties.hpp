#pragma once

// Focused search where some constraints are hard and the others have prices, after SATLike and
// NuWLS. It makes the move that lowers the violated weight most. Where none does, violated
// constraints gain weight, and one of them is repaired. What they gain fades again.

#include <cmath>

#include "gp/search/moves/tracked.hpp"

namespace strider {

template <Priced State>
class Penalties {
  using Move = typename State::Move;

 public:
  Penalties(Tracked<State>& tracked, Rng& rng, Tally& tally)
      : tracked_(tracked), state_(*tracked), rng_(rng), tally_(tally) {
    if (!state_.weights().empty()) return;
    state_.weigh(1);
    for (std::uint32_t i = 0; i < state_.weights().size(); ++i)
      state_.add_weight(i, resting_weight(i) - 1);
  }

  std::optional<Move> choose() {
    std::optional<Move> best;
    const auto rank = [&](const Move& move) {
      return std::pair(state_.gain(move), state_.age(move));
    };
    const auto offer = [&](const Move& move) {
      ++tally_.evaluations;
      if (!best || rank(move) > rank(*best)) best = move;
    };
    state_.for_each_gain(most_moves, [&](const Move& move, std::int64_t /*gain*/) { offer(move); });
    if (best) return best;

    ++tally_.evaluations;
    const bool is_feasible = state_.hard_violations().empty();
    const auto violations = is_feasible ? state_.violations() : state_.hard_violations();
    if (violations.empty()) return std::nullopt;
    for (const std::uint32_t i : violations)
      state_.add_weight(i, is_feasible ? resting_weight(i) / soft_raises : hard_raise);
    if (state_.price_paid() >= tracked_.record_cost()) fade();
    const bool walks = rng_.chance(walk_chance);
    std::uint32_t seen = 0;
    state_.for_each_repair(rng_.pick(violations), rng_, [&](const Move& move) {
      if (!walks) offer(move);
      if (walks && rng_.below(++seen) == 0) best = move;
    });
    return best;
  }

 private:
  static constexpr double mean_soft_weight = 3000;
  static constexpr std::int64_t hard_raise = 40;
  static constexpr std::int64_t soft_raises =
      300;  ///< that add up to a constraint's resting weight
  // The shares of their excess that constraints lose at each local minimum.
  static constexpr double hard_fading = 3e-5;
  static constexpr double soft_fading = 1e-2;
  static constexpr double walk_chance = 0.6;
  static constexpr std::size_t most_moves = 25;

  [[nodiscard]] std::int64_t resting_weight(std::uint32_t i) const {
    if (state_.is_hard(i)) return 1;
    return static_cast<std::int64_t>(std::ceil(mean_soft_weight * state_.relative_price(i)));
  }

  /// It visits every constraint, so it does so rarely, and for many minima at once.
  void fade() {
    const std::size_t count = state_.weights().size();
    const double minima = 1 + static_cast<double>(count) / 100;
    if (!rng_.chance(1 / minima)) return;
    const double hard_loss = 1 - std::pow(1 - hard_fading, minima);
    const double soft_loss = 1 - std::pow(1 - soft_fading, minima);
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto excess = static_cast<double>(state_.weights()[i] - resting_weight(i));
      if (excess <= 0) continue;
      const double loss = excess * (state_.is_hard(i) ? hard_loss : soft_loss);
      if (const auto whole = static_cast<std::int64_t>(loss + rng_.uniform()); whole > 0)
        state_.add_weight(i, -whole);
    }
  }

  const Tracked<State>& tracked_;
  State& state_;
  Rng& rng_;
  Tally& tally_;
};

}  // namespace strider
