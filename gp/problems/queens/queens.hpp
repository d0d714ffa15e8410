#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gp/search/concepts.hpp"

namespace strider {

/// Place n queens on an n by n board so that none attacks another.
class Queens {
 public:
  /// The row of the queen in each column.
  using Solution = std::vector<std::int32_t>;
  class State;

  /// `input` holds n.
  explicit Queens(const Source& input);

  [[nodiscard]] static Measure measure() { return {"attacking pairs"}; }
  [[nodiscard]] static double lowest_cost() { return 0; }
  [[nodiscard]] double highest_cost() const { return 0.5 * n_ * (n_ - 1); }

  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] double cost(const Solution& rows) const;
  void mutate(Solution& rows, Rng& rng) const;
  void cross(Solution& child, const Solution& other, Rng& rng) const;

  [[nodiscard]] static std::string print(const Solution& rows);
  [[nodiscard]] Solution parse(const Source& source) const;

 private:
  std::int32_t n_;
};

/// Counts the queens on every row and diagonal, so that a move costs constant time.
class Queens::State {
 public:
  struct Move {
    std::int32_t column;
    std::int32_t row;
  };

  State(const Queens& problem, Solution rows);

  [[nodiscard]] const Solution& solution() const { return rows_; }
  [[nodiscard]] std::int64_t cost() const { return pairs_; }

  [[nodiscard]] Move propose(Rng& rng) const {
    const std::int32_t column = rng.below(n_);
    return {column, (rows_[column] + 1 + rng.below(n_ - 1)) % n_};
  }

  [[nodiscard]] std::int64_t cost_after(Move move) const {
    if (move.row == rows_[move.column]) return pairs_;
    return pairs_ + queens_through(move) - (queens_through({move.column, rows_[move.column]}) - 3);
  }

  void apply(Move move) {
    pairs_ = cost_after(move);
    count({move.column, rows_[move.column]}, -1);
    count(move, 1);
    rows_[move.column] = move.row;
  }

  void for_each_move(auto&& visit) const {
    for (Move move{0, 0}; move.column < n_; ++move.column) {
      for (move.row = 0; move.row < n_; ++move.row) {
        if (move.row != rows_[move.column]) visit(move, cost_after(move));
      }
    }
  }

 private:
  [[nodiscard]] std::array<std::int32_t, 3> lines(Move square) const {
    return {square.row, n_ + square.row + square.column, 4 * n_ + square.row - square.column};
  }

  [[nodiscard]] std::int64_t queens_through(Move square) const {
    const auto [row, rising, falling] = lines(square);
    return counts_[row] + counts_[rising] + counts_[falling];
  }

  void count(Move square, int change) {
    for (const std::int32_t line : lines(square)) counts_[line] += change;
  }

  std::int32_t n_;
  Solution rows_;
  std::vector<std::int32_t> counts_;  ///< rows, then rising diagonals, then falling ones
  std::int64_t pairs_ = 0;
};

}  // namespace strider
