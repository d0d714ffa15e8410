#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gp/core/numerals.hpp"
#include "gp/core/source.hpp"

namespace strider {

/// A table as people save it. Cells may be quoted, and are parted by tabs, semicolons, bars, commas
/// or blanks, whichever gives the most rows of one length. A title above the table is skipped.
/// Errors are InputErrors with the file and the line.
class TableFile {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;
  };

  explicit TableFile(const Source& source);
  explicit TableFile(const std::string& path);

  /// False if the table starts with numbers. Its columns are then named x1, x2...
  [[nodiscard]] bool has_header() const { return has_header_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return header_.cells; }
  /// Empty ones are left out, and short ones are filled with empty cells.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// Case matters only where two names differ in nothing else. A name that stands twice is an
  /// error.
  [[nodiscard]] std::optional<std::size_t> find_column(const std::string& name) const;
  [[nodiscard]] std::size_t column(const std::string& name) const;

  /// Takes a decimal point or comma. A text or empty cell is an error that names row and column.
  [[nodiscard]] double number(const Row& row, std::size_t column) const;

  [[noreturn]] void fail(const Row& row, const std::string& cause) const;
  [[noreturn]] void fail(const Row& row, std::size_t column, const std::string& cause) const;
  [[noreturn]] void fail_in_header(const std::string& cause) const { fail(header_, cause); }

 private:
  void take_header();
  void even_out_rows();

  std::string name_;
  bool has_header_ = true;
  Row header_;
  std::vector<Row> rows_;
  NumberStyle style_;
};

/// One line of a CSV file. A spreadsheet will take no cell for a formula.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace strider
