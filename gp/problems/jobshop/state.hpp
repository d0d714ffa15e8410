#pragma once

#include <algorithm>

#include "gp/core/archive.hpp"
#include "gp/problems/jobshop/jobshop.hpp"

namespace strider {

/// The order on each machine, with the longest paths to and from each operation.
///
/// Only a change on a critical path can shorten the schedule. The moves are those of Zhang, Li,
/// Guan and Rao's N7: within a block, a run of critical operations on one machine, an operation
/// goes to either end, or one from an end goes inside. In a flexible shop a critical operation may
/// also go to another machine, as in Mastrolilli and Gambardella's search.
class JobShop::State {
 public:
  /// The operation in one slot goes to another. On one machine, those between close up.
  struct Move {
    std::int32_t from;
    std::int32_t to;
  };

  State(const JobShop& problem, const Plan& plan);

  [[nodiscard]] Plan solution() const;
  [[nodiscard]] Time cost() const { return makespan_; }

  [[nodiscard]] Move propose(Rng& rng);
  /// Any two neighbours on a machine trade places, unless that closes a cycle.
  [[nodiscard]] std::optional<Move> propose_symmetric(Rng& rng);
  [[nodiscard]] Time cost_after(Move move);
  void apply(Move move);

  void for_each_estimate(Rng& rng, auto&& visit) {
    for (const Move move : critical_moves(rng)) visit(move, estimate(move));
    for (const Transfer& transfer : transfers_) visit(transfer.move, transfer.estimate);
  }

  /// An attribute is one operation before another on a machine, or an operation's machine.
  [[nodiscard]] std::uint64_t attribute_count() const {
    return nodes_.size() * (jobs_ + (instance_.is_flexible() ? instance_.quickest.machines : 0));
  }

  void for_each_lost(Move move, auto&& ban) const {
    if (is_transfer(move)) {
      ban(seat(slots_[move.from], machine_at_[move.from]));
      return;
    }
    for_each_reversed(move, [&](Id first, Id second) { ban(arc(first, second)); });
  }

  [[nodiscard]] bool is_tabu(Move move, auto&& is_banned) const {
    if (is_transfer(move)) return is_banned(seat(slots_[move.from], machine_at_[move.to]));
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

  struct Transfer {
    Move move;
    Time estimate;
  };

  [[nodiscard]] Id id_of(std::int32_t operation) const {
    return operation + instance_.quickest.operations[operation].job + 1;
  }
  [[nodiscard]] const std::vector<Shop::Operation>& choices_of(Id id) const {
    return instance_.choices[id - job_[id] - 1];
  }
  [[nodiscard]] bool is_transfer(Move move) const {
    return instance_.is_flexible() && machine_at_[move.from] != machine_at_[move.to];
  }
  [[nodiscard]] std::uint64_t seat(Id id, std::int32_t machine) const {
    return nodes_.size() * (jobs_ + machine) + id;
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

  /// A path between two operations would show in their ends and in their tails.
  [[nodiscard]] bool surely_has_no_path(Id from, Id to) const {
    const Time duration = nodes_[from].duration;
    return ((static_cast<int>(tails_[from] - duration < tails_[to]) |
             static_cast<int>(ends_[from] > ends_[to] - nodes_[to].duration)) &
            static_cast<int>(from != to)) != 0;
  }

  /// The moves on one critical path, drawn at random, that are sure to leave no cycle. Those to
  /// another machine go to transfers_.
  std::span<const Move> critical_moves(Rng& rng);
  void add_moves(std::int32_t first, std::int32_t last, bool opens, bool closes);
  /// For each of an operation's other machines, the place that looks best.
  void add_transfers(Id id, Rng& rng);

  /// Whether an operation awaits the one before it on its machine by another path too.
  bool awaits_twice(Id id);

  void link();
  /// Makes a move in the slots and in order_, and returns the first and last place that changed.
  std::pair<std::int32_t, std::int32_t> shift(Move move);
  std::pair<std::int32_t, std::int32_t> transfer(Move move);
  /// Mends order_ where only the arc from `late` to `early` points backwards.
  std::pair<std::int32_t, std::int32_t> delay(Id early, Id late);
  void relink(std::int32_t first_slot, std::int32_t last_slot);
  void update_ends(std::int32_t first_place);
  void update_tails(std::int32_t last_place);

  const FlexibleShop& instance_;
  std::int32_t jobs_;
  std::vector<Id> lasts_;  ///< of each job
  std::vector<Node> nodes_;
  std::vector<std::int32_t> job_;
  std::vector<Id> slots_;  ///< machine after machine, with id 0 between them and in the spare ones
  std::vector<std::int32_t> first_slots_;  ///< of each machine
  std::vector<std::int32_t> machine_at_;   ///< by slot
  std::vector<Id> order_;                  ///< each operation comes after all that it awaits
  std::vector<std::int32_t> places_;       ///< in order_
  std::vector<Time> ends_;                 ///< the earliest
  std::vector<Time> tails_;  ///< the longest path from an operation's start to the end
  Time makespan_ = 0;

  // Kept only for their memory.
  std::vector<Move> moves_;
  std::size_t move_count_ = 0;
  std::vector<Transfer> transfers_;
  std::vector<Id> delayed_;
  std::vector<std::int32_t> is_delayed_;  ///< all 0 between moves
};

}  // namespace strider
