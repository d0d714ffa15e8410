#pragma once

#include <bit>
#include <vector>

#include "gp/search/moves/neighbours.hpp"
#include "gp/search/moves/tracked.hpp"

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
  bool latest = false;  ///< of equally good solutions the last is the record, not the first

  /// `stall` is the default patience.
  static TabuSettings read(Options& options, const Abilities& abilities, std::uint64_t stall);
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

/// Finds the cheapest move that is allowed; ties are broken at random.
template <MoveState State>
class TabuChoice {
  using Move = typename State::Move;

 public:
  /// A banned move is allowed if it costs less than `aspired`. If none is, any move is made.
  [[gnu::flatten]] Move choose(State& state, const TabuList<State>& list, double aspired,
                               std::uint64_t sample, Rng& rng, Tally& tally) {
    double lowest = no_cost;
    std::size_t count = 0;
    const auto offer = [&](const Move& move, double cost) {
      if (!(cost <= lowest)) return;
      const bool allowed = cost < aspired || !list.forbids(move, cost);
      if (cost < lowest && allowed) {
        lowest = cost;
        count = 0;
      }
      // Ties are many and their bans are a toss-up, so they are kept without a branch.
      if (count == ties_.size()) [[unlikely]]
        ties_.resize(2 * count + 16, move);
      ties_[count] = move;
      count += allowed ? 1 : 0;
    };
    if constexpr (Estimating<State>) {
      ++tally.evaluations;  // of the move that is made
      state.for_each_estimate(rng, [&](const Move& move, double cost) {
        ++tally.evaluations;
        offer(move, cost);
      });
    } else {
      for_each_neighbour(state, sample, lowest, rng, tally, offer);
    }
    if (count > 0) return ties_[count == 1 ? 0 : rng.below(count)];
    Move any = state.propose(rng);
    if constexpr (Evaluating<State>) ++tally.evaluations;
    return any;
  }

 private:
  std::vector<Move> ties_;
};

template <MoveState State>
std::uint64_t draw_tenure(const State& state, const TabuSettings& settings, Rng& rng) {
  const std::uint64_t tenure = settings.tenure + rng.below(settings.spread + 1);
  if (settings.tenure_per_cost == 0) return tenure;
  double strain = std::abs(state.cost());
  if constexpr (requires { state.strain(); }) strain = state.strain();
  return tenure + static_cast<std::int64_t>(std::min(1e9, settings.tenure_per_cost * strain));
}

/// Tabu search. Returns true when its patience is used up, and false when the meter stops it.
template <MoveState State>
bool tabu(Tracked<State>& state, const TabuSettings& settings, TabuMemory& memory, Rng& rng,
          Meter meter) {
  TabuList<State> list(*state, settings, memory);
  TabuChoice<State> choice;
  memory.best_cost = std::min<double>(memory.best_cost, state->cost());
  while (meter.allows(state->cost())) {
    const double aspired = settings.aspiration ? memory.best_cost : -no_cost;
    const auto move = choice.choose(*state, list, aspired, settings.sample, rng, meter.tally);
    list.ban_return(move, draw_tenure(*state, settings, rng));
    state.apply(move);
    ++meter.tally.steps;
    if (settings.latest) state.renew_record();
    if (state->cost() < memory.best_cost) {
      memory.best_cost = state->cost();
      memory.best_step = memory.step;
    }
    if (memory.step - memory.best_step >= settings.patience) return true;
  }
  return false;
}

}  // namespace strider
