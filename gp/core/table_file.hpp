#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/cell_grid.hpp"
#include "gp/core/numerals.hpp"
#include "gp/core/source.hpp"
#include "gp/core/table_header.hpp"
#include "gp/core/table_settings.hpp"

namespace strider {

/// A table as people save it. Cells may be quoted, and are parted by tabs, semicolons, bars, commas
/// or blanks, whichever gives the most rows of one length. A title above the table is skipped.
/// What can be read two ways is refused, unless the settings say which is meant. Errors are
/// InputErrors with the file and the line.
class TableFile {
 public:
  using Row = CellGrid::Row;

  explicit TableFile(const Source& source, const TableSettings& settings = {});
  explicit TableFile(const std::string& path);

  [[nodiscard]] bool has_header() const { return header_.exists; }
  /// x1, x2... if there is no header.
  [[nodiscard]] const std::vector<std::string>& names() const { return header_.names; }
  /// Empty ones are left out.
  [[nodiscard]] std::span<const Row> rows() const {
    return std::span(grid_.rows()).subspan(header_.first_data_row, row_count_);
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
  /// It shows by its label, or by holding the sums or means of these columns.
  void refuse_summary(std::span<const std::size_t> columns) const;

  [[noreturn]] void fail(const Row& row, const std::string& cause) const;
  [[noreturn]] void fail(const Row& row, std::size_t column, const std::string& cause) const;
  [[noreturn]] void fail_in_header(const std::string& cause) const { fail(header_.row, cause); }

 private:
  [[nodiscard]] TableHeader find_header() const;

  std::string name_;
  TableSettings settings_;
  CellGrid grid_;
  TableHeader header_;
  std::size_t row_count_ = 0;  ///< between the header and the footer
  NumberStyle style_;
};

/// A formula that starts with a sign gets brackets, so that a spreadsheet takes it for text and any
/// other reader for the same formula.
std::string csv_formula(const std::string& formula);

/// One line of a CSV file. A spreadsheet will take no cell for a formula.
std::string csv_line(const std::vector<std::string>& cells);

/// A cell that csv_line() wrote, without the apostrophe that marks it as text for a spreadsheet.
std::string unmarked(std::string_view cell);

}  // namespace strider
