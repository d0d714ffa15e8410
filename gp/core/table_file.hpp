#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/cell_grid.hpp"
#include "gp/core/numerals.hpp"
#include "gp/core/source.hpp"

namespace strider {

/// A table as people save it. Cells may be quoted, and are parted by tabs, semicolons, bars, commas
/// or blanks, whichever gives the most rows of one length. A title above the table is skipped.
/// Errors are InputErrors with the file and the line.
class TableFile {
 public:
  using Row = CellGrid::Row;

  explicit TableFile(const Source& source);
  explicit TableFile(const std::string& path);

  /// x1, x2... if the table starts with numbers.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Empty ones are left out.
  [[nodiscard]] std::span<const Row> rows() const {
    return std::span(grid_.rows()).subspan(first_row_);
  }
  /// Empty beyond the end of a short row.
  [[nodiscard]] std::string_view cell(const Row& row, std::size_t column) const {
    return grid_.cell(row, column);
  }

  /// Case matters only where two names differ in nothing else. A name that stands twice is an
  /// error.
  [[nodiscard]] std::optional<std::size_t> find_column(const std::string& name) const;
  [[nodiscard]] std::size_t column(const std::string& name) const;

  /// Takes a decimal point or comma. A text or empty cell is an error that names row and column.
  [[nodiscard]] double number(const Row& row, std::size_t column) const;

  /// A spreadsheet's closing row, such as "Total", has numbers in the right places but is no data.
  void refuse_summary() const;

  [[noreturn]] void fail(const Row& row, const std::string& cause) const;
  [[noreturn]] void fail(const Row& row, std::size_t column, const std::string& cause) const;
  [[noreturn]] void fail_in_header(const std::string& cause) const { fail(header_, cause); }

 private:
  void take_header();

  std::string name_;
  CellGrid grid_;
  bool has_header_ = true;
  Row header_;
  std::vector<std::string> names_;
  std::size_t first_row_ = 0;  ///< below the title and the header
  NumberStyle style_;
};

/// One line of a CSV file. A spreadsheet will take no cell for a formula.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace strider
