#pragma once

// How the cells of a table become numbers.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gp/core/table_file.hpp"

namespace strider::regress {

/// One number that is read from each row.
struct Feature {
  enum class Kind : std::uint8_t {
    number,
    date,   ///< days since 1970
    level,  ///< 1 where the cell holds `level`, and else 0
  };

  std::string column;  ///< its name
  Kind kind = Kind::number;
  std::string level;
  std::vector<std::string> levels;  ///< all that the column has, in order

  /// "species=Adelie" for a level.
  [[nodiscard]] std::string name() const {
    return kind == Kind::level ? column + '=' + level : column;
  }

  /// Nothing if the cell is missing, or is none of the levels. Any other fault is an InputError.
  [[nodiscard]] std::optional<double> read(const TableFile& file, const TableFile::Row& row,
                                           std::size_t place) const;
};

/// An empty cell, or one such as NA or ?.
bool is_missing(std::string_view cell);

/// Days since 1970, of 2024-03-01 or 2024-03-01 12:30:00.
std::optional<double> days_of(std::string_view cell);

/// The rows that hold data: no comments, and no row of units under the header.
std::vector<TableFile::Row> data_rows(const TableFile& file);

/// What a column gives. If nothing, `remark` says why.
struct ColumnReading {
  std::vector<Feature> features;
  std::string remark;

  /// With `is_target`, it is not left out for being an identifier or for its gaps.
  static ColumnReading of(const TableFile& file, std::span<const TableFile::Row> rows,
                          std::size_t place, bool is_target);
};

/// Gathers the faults in a table's cells, so that all are told at once.
class Faults {
 public:
  /// Calls `read`, and notes the InputError that it may throw.
  void note(std::size_t column, const std::function<void()>& read);

  /// Throws an InputError with the first of each column, if there are any.
  void raise() const;

 private:
  std::map<std::size_t, std::pair<std::string, std::size_t>> by_column_;  ///< and their count
};

}  // namespace strider::regress
