#pragma once

#include <algorithm>

#include "gp/core/archive.hpp"
#include "gp/problems/jobshop/jobshop.hpp"

namespace strider {

/// The order on each machine, with the longest paths to and from each operation.
///
/// Only a change on a critical path can shorten the schedule. The moves are those of Zhang, Li,
/// Guan and Rao's N7: within a block, a run of critical operations on one machine, an operation
/// goes to either end, or one from an end goes inside.
class JobShop::State {
 public:
  /// The operation in one slot goes to another of the same machine; those between close up.
  struct Move {
    std::int32_t from;
    std::int32_t to;
  };

  State(const JobShop& problem, const Timetable& starts);

  [[nodiscard]] Timetable solution() const;
  [[nodiscard]] Time cost() const { return makespan_; }

  [[nodiscard]] Move propose(Rng& rng);
  /// Any two neighbours on a machine trade places, unless that closes a cycle.
  [[nodiscard]] std::optional<Move> propose_symmetric(Rng& rng);
  [[nodiscard]] Time cost_after(Move move);
  void apply(Move move);

  void for_each_estimate(Rng& rng, auto&& visit) {
    for (const Move move : critical_moves(rng)) visit(move, estimate(move));
  }

  /// An attribute is one operation before another on a machine.
  [[nodiscard]] std::uint64_t attribute_count() const { return nodes_.size() * jobs_; }

  void for_each_lost(Move move, auto&& ban) const {
    for_each_reversed(move, [&](Id first, Id second) { ban(arc(first, second)); });
  }

  [[nodiscard]] bool is_tabu(Move move, auto&& is_banned) const {
    bool tabu = false;
    for_each_reversed(move, [&](Id first, Id second) { tabu |= is_banned(arc(second, first)); });
    return tabu;
  }

  /// Start times leave open the order of operations of length 0.
  void serialize(Archive& archive);

 private:
  /// A job's operations have consecutive ids. Between two jobs lies an id whose times are all 0, so
  /// that no loop has to test for the end of a job. Id 0 serves the machines likewise.
  using Id = std::int32_t;

  struct Node {
    Time duration = 0;
    Id before = 0;  ///< on its machine
    Id after = 0;
    std::int32_t slot = 0;
  };

  [[nodiscard]] Id id_of(std::int32_t operation) const {
    return operation + operation / machines_ + 1;
  }
  [[nodiscard]] std::uint64_t arc(Id first, Id second) const {
    return static_cast<std::uint64_t>(first) * jobs_ + job_[second];
  }

  /// Calls visit(first, second) for each pair that a move turns round, in their present order.
  void for_each_reversed(Move move, auto&& visit) const {
    const Id moved = slots_[move.from];
    for (std::int32_t slot = move.from + 1; slot <= move.to; ++slot) visit(moved, slots_[slot]);
    for (std::int32_t slot = move.to; slot < move.from; ++slot) visit(slots_[slot], moved);
  }

  /// Balas and Vazacopoulos's estimate: the longest path through the operations that change places.
  [[nodiscard]] Time estimate(Move move) const {
    const auto [low, high] = std::minmax(move.from, move.to);
    Time end = ends_[slots_[low - 1]];
    Time longest = 0;
    const auto run = [&](Id id) {
      end = std::max(end, ends_[id - 1]) + nodes_[id].duration;
      longest = std::max(longest, end + tails_[id + 1]);
    };
    if (move.from < move.to) {
      for (std::int32_t slot = low + 1; slot <= high; ++slot) run(slots_[slot]);
      run(slots_[low]);
    } else {
      run(slots_[high]);
      for (std::int32_t slot = low; slot < high; ++slot) run(slots_[slot]);
    }
    return std::max(longest, end + tails_[slots_[high + 1]]);
  }

  /// The moves on one critical path, drawn at random, that are sure to leave no cycle.
  std::span<const Move> critical_moves(Rng& rng);
  void add_moves(std::int32_t first, std::int32_t last, bool opens, bool closes);

  /// Whether an operation awaits the one before it on its machine by another path too.
  bool awaits_twice(Id id);

  void link();
  /// Makes a move in the slots and in order_, and returns the first and last place that changed.
  std::pair<std::int32_t, std::int32_t> shift(Move move);
  void update_ends(std::int32_t first_place);
  void update_tails(std::int32_t last_place);

  std::int32_t jobs_;
  std::int32_t machines_;
  std::vector<Node> nodes_;
  std::vector<std::int32_t> job_;
  std::vector<Id> slots_;             ///< machine after machine, with id 0 between them
  std::vector<Id> order_;             ///< each operation comes after all that it awaits
  std::vector<std::int32_t> places_;  ///< in order_
  std::vector<Time> ends_;            ///< the earliest
  std::vector<Time> tails_;           ///< the longest path from an operation's start to the end
  Time makespan_ = 0;

  // Kept only for their memory.
  std::vector<Move> moves_;
  std::size_t move_count_ = 0;
  std::vector<Id> delayed_;
  std::vector<std::int32_t> is_delayed_;  ///< all 0 between moves
};

}  // namespace strider
