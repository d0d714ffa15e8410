#include "gp/problems/queens/board.hpp"

namespace strider {

Board::Board(std::span<const std::int32_t> rows, bool count_attacked)
    : n_(static_cast<std::int32_t>(rows.size())),
      counts_(5 * rows.size()),
      sums_(count_attacked ? 5 * rows.size() : 0) {
  for (std::int32_t column = 0; column < n_; ++column) {
    look_ahead(rows, column);
    const Square queen{column, rows[column]};
    if (!count_attacked && crowding(queen) == 0) {
      for (const std::int32_t line : lines(queen)) counts_.add_below_cap(line);
    } else {
      put(queen);
    }
  }
}

std::vector<std::int32_t> Board::attacked_columns(std::span<const std::int32_t> rows) const {
  std::vector<std::int32_t> columns;
  for (std::int32_t column = 0; column < n_; ++column) {
    look_ahead(rows, column);
    if (crowding({column, rows[column]}) > 1) columns.push_back(column);
  }
  return columns;
}

bool Board::rows_differ() const {
  for (std::int32_t row = 0; row < n_; ++row) {
    if (counts_.capped(row) == 0) return false;
  }
  return true;
}

void Board::count_victims(Square queen, int change) {
  if (on_lines(queen) > 0) attacked_ += change;
  for (int slope = 0; const std::int32_t line : lines(queen)) {
    const std::int32_t column = change > 0 ? sums_[line] : sums_[line] ^ queen.column;
    sums_[line] ^= queen.column;
    const std::int32_t rise = std::array{0, -1, 1}[slope++];
    if (on(line) == 1 && !is_attacked({column, queen.row + rise * (column - queen.column)}))
      attacked_ += change;
  }
}

}  // namespace strider
