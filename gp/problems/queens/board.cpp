#include "gp/problems/queens/board.hpp"

#include <algorithm>

namespace strider {

Board::Board(std::span<const std::int32_t> rows, bool count_attacked)
    : n_(static_cast<std::int32_t>(rows.size())),
      counts_(5 * rows.size()),
      sums_(count_attacked ? counts_.size() : 0) {
  std::uint8_t* const counts = counts_.data();
  for (std::int32_t column = 0; column < n_; ++column) {
    look_ahead(rows, column);
    const auto [row, rising, falling] = lines({column, rows[column]});
    if (!count_attacked && (counts[row] | counts[rising] | counts[falling]) == 0) {
      counts[row] = counts[rising] = counts[falling] = 1;
    } else {
      put({column, rows[column]});
    }
  }
}

std::vector<std::int32_t> Board::attacked_columns(std::span<const std::int32_t> rows) const {
  std::vector<std::int32_t> columns;
  for (std::int32_t column = 0; column < n_; ++column) {
    look_ahead(rows, column);
    const auto [row, rising, falling] = lines({column, rows[column]});
    if ((counts_[row] | counts_[rising] | counts_[falling]) > 1) columns.push_back(column);
  }
  return columns;
}

bool Board::rows_differ() const {
  return std::count(counts_.begin(), counts_.begin() + n_, 0) == 0;
}

std::int64_t Board::on_full(std::int32_t line) const {
  const auto more = overflow_.find(line);
  return full + (more == overflow_.end() ? 0 : more->second);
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
