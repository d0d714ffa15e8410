#pragma once

// Instances that give a distance for each pair of cities.

#include <expected>

#include "gp/core/table_file.hpp"
#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// From lengths by rows, which may have fractions. If they cannot be measured, it says why.
std::expected<Instance, std::string> instance_of_lengths(const std::vector<double>& lengths,
                                                         City count);

/// Where a square matrix lies in a table.
struct MatrixShape {
  std::vector<std::string> names;  ///< of its columns; empty if it has none
  std::size_t first_row = 0;
  std::size_t first_column = 0;  ///< 1 if the rows have labels

  /// Nothing if the table is not square, or its labels do not match. Unless it `is_told` that
  /// this is a matrix, one without labels needs a diagonal that is all alike.
  static std::optional<MatrixShape> of(const TableFile& table, bool is_told);
};

/// Rows are where a leg begins, and columns where it ends. One triangle may be empty.
Instance read_matrix(const TableFile& table, const MatrixShape& shape);

/// A cell that holds a distance.
double read_length(const TableFile& table, const TableFile::Row& row, std::size_t column);

}  // namespace strider::tsp
