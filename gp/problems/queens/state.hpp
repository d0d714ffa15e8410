#pragma once

#include "gp/core/archive.hpp"
#include "gp/problems/queens/board.hpp"
#include "gp/problems/queens/queens.hpp"

namespace strider {

/// Scores a move in constant time, from the counts on a Board.
class Queens::State {
 public:
  /// The queen of `column` goes to the row `to`, or trades rows with the queen of the column `to`.
  struct Move {
    std::int32_t column;
    std::int32_t to;

    void serialize(auto& archive) { archive(column, to); }
  };

  State(const Queens& problem, Solution rows)
      : n_(problem.n_),
        objective_(problem.settings_.objective),
        rows_(std::move(rows)),
        board_(rows_, objective_ == Objective::attacked),
        // Swaps could never mend a given board on which queens share a row.
        swaps_(problem.settings_.moves == Moves::swap && board_.rows_differ()) {}

  [[nodiscard]] const Solution& solution() const { return rows_; }
  [[nodiscard]] std::int64_t cost() const { return cost_of(board_, objective_); }

  static std::int64_t cost_of(const Board& board, Objective objective) {
    if (objective == Objective::pairs) return board.pairs();
    return objective == Objective::attacked ? board.attacked()
                                            : std::min<std::int64_t>(board.pairs(), 1);
  }

  [[nodiscard]] Move propose(Rng& rng) const {
    const std::int32_t column = rng.below(n_);
    return {column, wrap(place_of(column) + 1 + rng.below(n_ - 1))};
  }

  [[nodiscard]] std::int64_t cost_after(Move move) {
    if (objective_ == Objective::pairs) return pairs_after(move);
    if (objective_ == Objective::blind) return std::min<std::int64_t>(pairs_after(move), 1);
    const Move undo = inverse(move);
    shift(move);
    const std::int64_t attacked = board_.attacked();
    shift(undo);
    return attacked;
  }

  [[nodiscard]] Move inverse(Move move) const {
    return swaps_ ? move : Move{move.column, rows_[move.column]};
  }

  void apply(Move move) {
    shift(move);
    suspects_are_complete_ =
        suspects_are_complete_ && !is_attacked(move.column) && !(swaps_ && is_attacked(move.to));
  }

  [[nodiscard]] std::uint64_t move_count() const { return attribute_count() / (swaps_ ? 2 : 1); }

  void for_each_move(auto&& visit) {
    for (Move move{0, 0}; move.column < n_; ++move.column) {
      for (move.to = swaps_ ? move.column : 0; move.to < n_; ++move.to) {
        if (move.to != place_of(move.column)) visit(move, cost_after(move));
      }
    }
  }

  /// The attributes are the squares.
  [[nodiscard]] std::uint64_t attribute_count() const { return number_of({n_, 0}); }

  void for_each_lost(Move move, auto&& ban) const {
    ban(number_of(queen(move.column)));
    if (swaps_) ban(number_of(queen(move.to)));
  }

  [[nodiscard]] bool is_tabu(Move move, auto&& is_banned) const {
    bool tabu = false;
    for_each_landing(move, [&](Square square) { tabu = tabu || is_banned(number_of(square)); });
    return tabu;
  }

  [[nodiscard]] std::uint64_t hash_change(Move move) const {
    std::uint64_t change = 0;
    for_each_landing(move, [&](Square square) {
      change ^= Stream(number_of(square)).key() ^ Stream(number_of(queen(square.column))).key();
    });
    return change;
  }

  /// The column of an attacked queen.
  std::int32_t pick_violation(Rng& rng) {
    if (!std::exchange(suspects_are_complete_, true)) suspects_ = board_.attacked_columns(rows_);
    while (true) {
      std::int32_t& suspect = rng.pick(suspects_);
      if (is_attacked(suspect)) return suspect;
      suspect = suspects_.back();
      suspects_.pop_back();
    }
  }

  /// Goes round from a random place, and ends at the first move that lands on free squares.
  void for_each_repair(std::int32_t column, Rng& rng, auto&& visit) const {
    const std::int32_t first = rng.below(n_);
    for (std::int32_t i = 0; i < n_; ++i) {
      const Move move{column, wrap(first + i)};
      if (move.to == place_of(column)) continue;
      visit(move);
      if (met_by(move) == 0) return;
    }
  }

  void serialize(Archive& archive) { archive(swaps_, suspects_, suspects_are_complete_); }

 private:
  [[nodiscard]] Square queen(std::int32_t column) const { return {column, rows_[column]}; }
  [[nodiscard]] bool is_attacked(std::int32_t column) const {
    return board_.is_attacked(queen(column));
  }
  [[nodiscard]] std::int32_t wrap(std::int32_t index) const {
    return index < n_ ? index : index - n_;
  }

  /// The `to` of a move that changes nothing.
  [[nodiscard]] std::int32_t place_of(std::int32_t column) const {
    return swaps_ ? column : rows_[column];
  }

  [[nodiscard]] std::uint64_t number_of(Square square) const {
    return static_cast<std::uint64_t>(square.column) * n_ + square.row;
  }

  void for_each_landing(Move move, auto&& visit) const {
    visit(Square{move.column, swaps_ ? rows_[move.to] : move.to});
    if (swaps_) visit(Square{move.to, rows_[move.column]});
  }

  /// The queens that attack the squares where a move lands. A swap leaves the rows as they are.
  [[nodiscard]] std::int64_t met_by(Move move) const {
    if (!swaps_) return board_.on_lines({move.column, move.to});
    return board_.on_diagonals({move.column, rows_[move.to]}) +
           board_.on_diagonals({move.to, rows_[move.column]});
  }

  [[nodiscard]] std::int64_t pairs_after(Move move) const {
    if (move.to == place_of(move.column)) return board_.pairs();
    const Square one = queen(move.column);
    if (!swaps_) return board_.pairs() + met_by(move) - (board_.on_lines(one) - 3);
    // Two queens on one diagonal are on one again after the swap, and were subtracted twice.
    const Square other = queen(move.to);
    return board_.pairs() + met_by(move) - (board_.on_diagonals(one) - 2) -
           (board_.on_diagonals(other) - 2) + (one.attacks(other) ? 2 : 0);
  }

  void shift(Move move) {
    const std::int32_t vacated = rows_[move.column];
    place({move.column, swaps_ ? rows_[move.to] : move.to});
    if (swaps_) place({move.to, vacated});
  }

  void place(Square square) {
    board_.lift(queen(square.column));
    board_.put(square);
    rows_[square.column] = square.row;
  }

  std::int32_t n_;
  Objective objective_;
  Solution rows_;
  Board board_;
  bool swaps_;
  /// Includes every attacked queen, until a move lands under attack. Only a repair that has looked
  /// at all n moves does that, so listing them again costs no more than it did.
  std::vector<std::int32_t> suspects_;
  bool suspects_are_complete_ = false;
};

}  // namespace strider
