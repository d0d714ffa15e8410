#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strider {

/// Text cut into rows of cells by libcsv. All cells share one buffer, so each costs 4 bytes more
/// than its letters. Cells lose the blanks round them, a row its empty cells at the end, and empty
/// rows are left out.
class CellGrid {
 public:
  struct Row {
    std::uint32_t line = 0;
    std::uint32_t first_cell = 0;
    std::uint32_t size = 0;
  };

  CellGrid() = default;

  /// `text` must be shorter than 4 GB. A run of blanks is one separator.
  CellGrid(std::string_view text, char separator, std::size_t most_rows = SIZE_MAX);

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// Empty beyond the end of the row.
  [[nodiscard]] std::string_view cell(const Row& row, std::size_t column) const {
    if (column >= row.size) return {};
    const std::uint32_t* const bounds = &bounds_[row.first_cell + column];
    return {letters_.data() + bounds[0], bounds[1] - bounds[0]};
  }

  /// The row in which a quote opens that never closes.
  [[nodiscard]] const std::optional<Row>& unclosed() const { return unclosed_; }

 private:
  static void end_cell(void* bytes, std::size_t size, void* self);
  static void end_row(int terminator, void* self);

  std::string letters_;
  std::vector<std::uint32_t> bounds_{0};  ///< of the cells, in letters_
  std::vector<Row> rows_;
  std::optional<Row> unclosed_;
  Row open_;  ///< the row that is being read
  bool keeps_empty_cells_ = true;
};

}  // namespace strider
