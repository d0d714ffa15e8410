#pragma once

// Where the data of a table begins, and what its columns are called.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/cell_grid.hpp"

namespace strider {

/// The commonest length of a row, the greater of equals, and how many rows have it.
struct TableShape {
  /// The separator and the header are found from so many rows at the top.
  static constexpr std::size_t sampled_rows = 200;

  std::size_t width = 0;
  std::size_t rows = 0;

  static TableShape of(std::span<const CellGrid::Row> rows);
};

/// Each maker needs a grid with at least one row.
struct TableHeader {
  CellGrid::Row row;  ///< the first row of data, if there is no header
  bool exists = false;
  std::vector<std::string> names;  ///< x1, x2... if there is no header
  std::size_t first_data_row = 0;

  /// The first row below any title, unless it holds numbers where the next one does.
  static TableHeader likeliest(const CellGrid& grid);
  /// The last of several comments at the top, if it alone has a word for each column.
  static std::optional<TableHeader> below_comments(const CellGrid& grid);
  /// Nothing if no row starts on that line.
  static std::optional<TableHeader> on_line(const CellGrid& grid, std::uint32_t line);
  static TableHeader none(const CellGrid& grid);

  /// Why another reading is as good as this one, and the option that settles it.
  [[nodiscard]] std::optional<std::string> doubt(const CellGrid& grid) const;
};

}  // namespace strider
