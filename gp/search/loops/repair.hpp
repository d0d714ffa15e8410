#pragma once

#include <array>
#include <vector>

#include "gp/search/loops/neighbours.hpp"
#include "gp/search/loops/tracked.hpp"

namespace strider {

enum class RepairRule : std::uint8_t {
  min_conflicts,  ///< the repair that leaves the lowest cost
  walksat,        ///< a repair that breaks nothing if there is one; else the least harmful
  probsat,        ///< any repair, with a chance that falls with its damage
  gsat,           ///< the best of all moves, repair or not
};

struct RepairSettings {
  RepairRule rule = RepairRule::min_conflicts;
  double noise = 0;                  ///< the chance of a random repair in place of the rule's
  std::array<double, 64> weights{};  ///< probSAT's, by damage
  std::uint64_t sample = 1;
};

/// Picks one move of a focused search.
template <Focused State>
class Repairer {
  using Move = typename State::Move;

 public:
  Repairer(State& state, const RepairSettings& settings, Rng& rng, Tally& tally)
      : state_(state), settings_(settings), rng_(rng), tally_(tally) {}

  Move choose() {
    if (settings_.rule == RepairRule::gsat && !noisy()) return best_of_all();
    repairs_.clear();
    state_.for_each_repair(state_.pick_violation(rng_), rng_,
                           [&](const Move& move) { repairs_.push_back({move}); });
    tally_.evaluations += std::max<std::size_t>(repairs_.size(), 1);
    if (repairs_.empty()) return state_.propose(rng_);
    if (settings_.rule == RepairRule::probsat) return by_weight();
    if (settings_.rule == RepairRule::gsat) return rng_.pick(repairs_).move;

    const bool walksat = settings_.rule == RepairRule::walksat;
    Lowest<Move> best;
    for (const Repair& repair : repairs_)
      best.offer(repair.move, walksat ? damage(repair.move) : state_.cost_after(repair.move), rng_);
    const bool harmless = walksat && best.score <= 0;
    return !harmless && noisy() ? rng_.pick(repairs_).move : *best.item;
  }

 private:
  struct Repair {
    Move move;
    double weight_so_far = 0;
  };

  bool noisy() { return settings_.noise > 0 && rng_.chance(settings_.noise); }

  auto damage(const Move& move) {
    if constexpr (requires { state_.damage(move); }) {
      return state_.damage(move);
    } else {
      return state_.cost_after(move) - state_.cost();
    }
  }

  Move best_of_all() {
    Lowest<Move> best;
    for_each_neighbour(state_, settings_.sample, best.score, rng_, tally_,
                       [&](const Move& move, double cost) { best.offer(move, cost, rng_); });
    return *best.item;
  }

  Move by_weight() {
    const auto& weights = settings_.weights;
    double total = 0;
    for (Repair& repair : repairs_) {
      total += weights[std::clamp<std::int64_t>(damage(repair.move), 0, std::ssize(weights) - 1)];
      repair.weight_so_far = total;
    }
    // Counting has no branch to mispredict.
    const double draw = rng_.uniform() * total;
    std::size_t chosen = 0;
    for (std::size_t i = 0; i + 1 < repairs_.size(); ++i)
      chosen += repairs_[i].weight_so_far <= draw;
    return repairs_[chosen].move;
  }

  State& state_;
  const RepairSettings& settings_;
  Rng& rng_;
  Tally& tally_;
  std::vector<Repair> repairs_;
};

/// Focused search, until the meter stops it or the tally has `step_limit` steps.
template <Focused State>
void repair(Tracked<State>& state, const RepairSettings& settings, std::uint64_t step_limit,
            Rng& rng, Meter meter) {
  Repairer<State> repairer(*state, settings, rng, meter.tally);
  for (; meter.tally.steps < step_limit && meter.allows(state->cost()); ++meter.tally.steps)
    state.apply(repairer.choose());
}

}  // namespace strider
