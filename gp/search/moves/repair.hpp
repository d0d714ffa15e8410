#pragma once

#include <array>
#include <vector>

#include "gp/search/moves/neighbours.hpp"
#include "gp/search/moves/penalties.hpp"
#include "gp/search/moves/tracked.hpp"
#include "gp/search/moves/weighting.hpp"

namespace strider {

enum class RepairRule : std::uint8_t {
  min_conflicts,  ///< the repair that leaves the lowest cost
  walksat,        ///< a repair that breaks nothing if there is one; else the least harmful
  probsat,        ///< any repair, with a chance that falls with its damage
  gsat,           ///< the best of all moves, repair or not
  weighting,      ///< the move that mends the most weight; see weighting.hpp and penalties.hpp
};

/// probSAT's, by damage. Whole numbers are a fifth faster than reals; 2^28 of them can be added.
using Chances = std::array<std::uint64_t, 64>;
inline constexpr double highest_chance = 0x1p35;

struct RepairSettings {
  RepairRule rule = RepairRule::min_conflicts;
  double noise = 0;  ///< the chance of a random repair in place of the rule's
  Chances chances{};
  std::uint64_t sample = 1;
};

/// What a move would break or, where the state cannot tell, what it would add to the cost.
template <Focused State>
auto damage_of(State& state, const typename State::Move& move) {
  if constexpr (requires { state.damage(move); }) {
    return state.damage(move);
  } else {
    return state.cost_after(move) - state.cost();
  }
}

/// Picks the moves of probSAT.
template <Focused State>
class ProbSat {
  using Move = typename State::Move;

 public:
  ProbSat(State& state, const RepairSettings& settings, Rng& rng, Tally& tally)
      : state_(state), chances_(settings.chances), rng_(rng), tally_(tally) {}

  std::optional<Move> choose() {
    std::size_t count = 0;
    std::uint64_t total = 0;
    state_.for_each_repair(state_.pick_violation(rng_), rng_, [&](const Move& move) {
      total +=
          chances_[std::clamp<std::int64_t>(damage_of(state_, move), 0, std::ssize(chances_) - 1)];
      if (count == tickets_.size()) [[unlikely]]
        tickets_.push_back({move});
      tickets_[count++] = {move, total};
    });
    tally_.evaluations += std::max<std::size_t>(count, 1);
    if (count == 0) return state_.propose(rng_);
    // Counting has no branch to mispredict.
    const std::uint64_t draw = rng_.below(total);
    std::size_t chosen = 0;
    for (std::size_t i = 0; i + 1 < count; ++i) chosen += tickets_[i].chance_so_far <= draw;
    return tickets_[chosen].move;
  }

 private:
  struct Ticket {
    Move move;
    std::uint64_t chance_so_far = 0;
  };

  State& state_;
  const Chances& chances_;
  Rng& rng_;
  Tally& tally_;
  std::vector<Ticket> tickets_;
};

/// Picks the moves of min-conflicts, WalkSAT and GSAT, which are greedy but for their noise.
template <Focused State>
class GreedyRepair {
  using Move = typename State::Move;

 public:
  GreedyRepair(State& state, const RepairSettings& settings, Rng& rng, Tally& tally)
      : state_(state), settings_(settings), rng_(rng), tally_(tally) {}

  std::optional<Move> choose() {
    if (settings_.rule == RepairRule::gsat && !noisy()) return best_of_all();
    repairs_.clear();
    state_.for_each_repair(state_.pick_violation(rng_), rng_,
                           [&](const Move& move) { repairs_.push_back(move); });
    tally_.evaluations += std::max<std::size_t>(repairs_.size(), 1);
    if (repairs_.empty()) return state_.propose(rng_);
    if (settings_.rule == RepairRule::gsat) return rng_.pick(repairs_);

    const bool walksat = settings_.rule == RepairRule::walksat;
    Lowest<Move> best;
    for (const Move& move : repairs_)
      best.offer(move, walksat ? damage_of(state_, move) : state_.cost_after(move), rng_);
    const bool harmless = walksat && best.score <= 0;
    return !harmless && noisy() ? rng_.pick(repairs_) : *best.item;
  }

 private:
  bool noisy() { return settings_.noise > 0 && rng_.chance(settings_.noise); }

  Move best_of_all() {
    Lowest<Move> best;
    for_each_neighbour(state_, settings_.sample, best.score, rng_, tally_,
                       [&](const Move& move, double cost) { best.offer(move, cost, rng_); });
    return *best.item;
  }

  State& state_;
  const RepairSettings& settings_;
  Rng& rng_;
  Tally& tally_;
  std::vector<Move> repairs_;
};

/// Focused search, until the meter stops it or the tally has `step_limit` steps.
template <Focused State>
[[gnu::flatten]] void repair(Tracked<State>& state, const RepairSettings& settings,
                             std::uint64_t step_limit, Rng& rng, Meter meter) {
  const auto follow = [&](auto rule) {
    while (meter.tally.steps < step_limit && meter.allows(state->cost())) {
      if (const auto move = rule.choose()) {
        state.apply(*move);
        ++meter.tally.steps;
      }
    }
  };
  if constexpr (Priced<State>) {
    if (settings.rule == RepairRule::weighting) return follow(Penalties(state, rng, meter.tally));
  } else if constexpr (Weighted<State>) {
    if (settings.rule == RepairRule::weighting) return follow(Weighting(*state, rng, meter.tally));
  }
  if (settings.rule == RepairRule::probsat)
    return follow(ProbSat(*state, settings, rng, meter.tally));
  follow(GreedyRepair(*state, settings, rng, meter.tally));
}

}  // namespace strider
