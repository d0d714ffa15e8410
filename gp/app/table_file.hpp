#pragma once

#include <optional>
#include <string>
#include <vector>

namespace strider {

/// A file of cells under a row of names: comma-separated if it ends in .csv, else tab-separated.
/// Errors are InputErrors with the file and the line.
class TableFile {
 public:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;
  };

  explicit TableFile(std::string path);

  [[nodiscard]] const std::vector<std::string>& names() const { return header_.cells; }
  /// Empty ones are left out, and short ones are filled with empty cells.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// Case does not matter.
  [[nodiscard]] std::optional<std::size_t> find_column(const std::string& name) const;
  [[nodiscard]] std::size_t column(const std::string& name) const;

  [[nodiscard]] double number(const Row& row, std::size_t column) const;
  [[noreturn]] void fail(const Row& row, const std::string& cause) const;

 private:
  std::string path_;
  Row header_;
  std::vector<Row> rows_;
};

/// One line of a CSV file. A spreadsheet will take no cell for a formula.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace strider
