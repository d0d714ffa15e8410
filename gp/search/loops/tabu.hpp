#pragma once

#include <bit>
#include <vector>

#include "gp/search/loops/neighbours.hpp"
#include "gp/search/loops/tracked.hpp"

namespace strider {

enum class TabuRule : std::uint8_t {
  attributes,  ///< what a move gave up may not come back; needs a TabuKeyed state
  states,      ///< a state may not be visited again; unless it is Hashed, its cost stands for it
};

/// A ban lasts tenure + tenure_per_cost * cost steps, and up to `spread` more at random.
struct TabuSettings {
  TabuRule rule = TabuRule::attributes;
  std::uint64_t tenure = 1;
  std::uint64_t spread = 0;
  double tenure_per_cost = 0;
  bool aspiration = true;      ///< a tabu move is allowed if it beats the best cost
  std::uint64_t patience = 1;  ///< steps without a new best cost that end the search
  std::uint64_t sample = 1;
};

struct TabuMemory {
  /// Keys share slots beyond this, so that memory is bounded.
  static constexpr std::uint64_t most_slots = 1 << 20;

  std::vector<std::uint64_t> banned_until;  ///< by key, modulo the size, which is a power of two
  std::uint64_t step = 0;
  std::uint64_t hash = 0;  ///< of the present state, relative to the first
  double best_cost = no_cost;
  std::uint64_t best_step = 0;

  std::uint64_t& slot(std::uint64_t key) { return banned_until[key & (banned_until.size() - 1)]; }

  void serialize(auto& archive) { archive(banned_until, step, hash, best_cost, best_step); }
};

/// The bans of one search on one state.
template <MoveState State>
class TabuList {
  using Move = typename State::Move;

 public:
  TabuList(const State& state, const TabuSettings& settings, TabuMemory& memory)
      : state_(state), by_attributes_(settings.rule == TabuRule::attributes), memory_(memory) {
    if (!memory.banned_until.empty()) return;
    // With this many slots, one state in 1024 at most is taken for a visited one.
    std::uint64_t slots = 1024 * (settings.tenure + settings.spread + 1);
    if constexpr (TabuKeyed<State>) slots = by_attributes_ ? state.attribute_count() : slots;
    memory.banned_until.resize(std::bit_ceil(std::min(slots, TabuMemory::most_slots)));
  }

  [[nodiscard]] bool forbids(const Move& move, double cost) const {
    const auto is_banned = [&](std::uint64_t key) { return memory_.slot(key) > memory_.step; };
    if constexpr (TabuKeyed<State>) {
      if (by_attributes_) return state_.is_tabu(move, is_banned);
    }
    if constexpr (Hashed<State>) return is_banned(memory_.hash ^ state_.hash_change(move));
    return is_banned(key_of(cost));
  }

  /// Call before the move is made.
  void ban_return(const Move& move, std::uint64_t tenure) {
    ++memory_.step;
    const auto ban = [&](std::uint64_t key) { memory_.slot(key) = memory_.step + tenure; };
    if constexpr (TabuKeyed<State>) {
      if (by_attributes_) return state_.for_each_lost(move, ban);
    }
    if constexpr (Hashed<State>) {
      ban(std::exchange(memory_.hash, memory_.hash ^ state_.hash_change(move)));
    } else {
      ban(key_of(state_.cost()));
    }
  }

 private:
  static std::uint64_t key_of(double cost) {
    return Stream(std::bit_cast<std::uint64_t>(cost)).key();
  }

  const State& state_;
  bool by_attributes_;
  TabuMemory& memory_;
};

/// Tabu search. Returns true when its patience is used up, and false when the meter stops it.
template <MoveState State>
bool tabu(Tracked<State>& state, const TabuSettings& settings, TabuMemory& memory, Rng& rng,
          Meter meter) {
  TabuList<State> list(*state, settings, memory);
  memory.best_cost = std::min<double>(memory.best_cost, state->cost());
  while (meter.allows(state->cost())) {
    const double aspired = settings.aspiration ? memory.best_cost : -no_cost;
    Lowest<typename State::Move> best;
    for_each_neighbour(*state, settings.sample, best.score, rng, meter.tally,
                       [&](const auto& move, double cost) {
                         if (cost <= best.score && (cost < aspired || !list.forbids(move, cost)))
                           best.offer(move, cost, rng);
                       });
    if (!best.item) best.item = state->propose(rng);  // every move is tabu
    const double extra = std::min(1e9, settings.tenure_per_cost * std::abs(state->cost()));
    list.ban_return(*best.item, settings.tenure + rng.below(settings.spread + 1) +
                                    (settings.tenure_per_cost > 0 ? std::uint64_t(extra) : 0));
    state.apply(*best.item);
    ++meter.tally.steps;
    if (state->cost() < memory.best_cost) {
      memory.best_cost = state->cost();
      memory.best_step = memory.step;
    }
    if (memory.step - memory.best_step >= settings.patience) return true;
  }
  return false;
}

}  // namespace strider
