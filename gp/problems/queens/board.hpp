#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "gp/problems/queens/line_counts.hpp"

namespace strider {

struct Square {
  std::int32_t column;
  std::int32_t row;

  [[nodiscard]] bool attacks(Square other) const {
    return row == other.row || std::abs(row - other.row) == std::abs(column - other.column);
  }
};

/// Counts the queens on every row and diagonal, and the pairs that attack each other.
class Board {
 public:
  /// Counting the attacked queens as well takes far more memory.
  Board(std::span<const std::int32_t> rows, bool count_attacked);

  [[nodiscard]] std::int64_t pairs() const { return pairs_; }
  [[nodiscard]] std::int64_t attacked() const { return attacked_; }
  [[nodiscard]] bool rows_differ() const;

  /// The columns of the attacked queens; `rows` must be those that stand on the board.
  [[nodiscard]] std::vector<std::int32_t> attacked_columns(
      std::span<const std::int32_t> rows) const;

  /// A queen on the square itself counts twice.
  [[nodiscard]] std::int64_t on_diagonals(Square square) const {
    return on(lines(square)[1]) + on(lines(square)[2]);
  }

  /// A queen on the square itself counts three times.
  [[nodiscard]] std::int64_t on_lines(Square square) const {
    return on(square.row) + on_diagonals(square);
  }

  [[nodiscard]] bool is_attacked(Square queen) const { return on_lines(queen) > 3; }

  void put(Square queen) {
    if (!sums_.empty()) count_victims(queen, 1);
    pairs_ += on_lines(queen);
    for (const std::int32_t line : lines(queen)) counts_.add(line);
  }

  void lift(Square queen) {
    for (const std::int32_t line : lines(queen)) counts_.remove(line);
    pairs_ -= on_lines(queen);
    if (!sums_.empty()) count_victims(queen, -1);
  }

 private:
  /// Rows, then rising diagonals, then falling ones.
  [[nodiscard]] std::array<std::int32_t, 3> lines(Square square) const {
    return {square.row, n_ + square.row + square.column, 4 * n_ + square.row - square.column};
  }

  [[nodiscard]] std::int64_t on(std::int32_t line) const { return counts_[line]; }

  /// Starts to load the counts of a queen that is some columns ahead of `column`.
  [[gnu::always_inline]] void look_ahead(std::span<const std::int32_t> rows,
                                         std::int32_t column) const {
    const std::int32_t ahead = std::min(column + 24, n_ - 1);
    for (const std::int32_t line : lines({ahead, rows[ahead]})) counts_.prefetch(line);
  }

  /// 0 if the square is free, and 1 if a queen stands there that nothing attacks.
  [[nodiscard]] std::uint64_t crowding(Square square) const {
    const auto [row, rising, falling] = lines(square);
    return counts_.capped(row) | counts_.capped(rising) | counts_.capped(falling);
  }

  /// For a queen that comes (+1) or goes (-1), while the counts do not include it.
  void count_victims(Square queen, int change);

  std::int32_t n_;
  LineCounts counts_;
  /// The exclusive or of the columns on each line, which names a queen that stands alone there.
  std::vector<std::int32_t> sums_;
  std::int64_t pairs_ = 0;
  std::int64_t attacked_ = 0;
};

}  // namespace strider
