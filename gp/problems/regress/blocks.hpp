#pragma once

#include <span>
#include <vector>

#include "gp/core/aligned.hpp"
#include "gp/problems/regress/dataset.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

/// All that least squares needs to know of some trees, and of the target, which comes last.
/// Each is measured from its value in the first row, which keeps the sums small.
struct Moments {
  double rows = 0;  ///< the sum of their weights
  std::vector<double> origins;
  std::vector<double> sums;
  std::vector<double> products;  ///< the lower triangle, row by row

  static constexpr std::size_t place(std::size_t i, std::size_t j) { return i * (i + 1) / 2 + j; }
};

/// A table for evaluating trees with SIMD, in floats or doubles. It is stored block by block, and
/// within a block column by column. No result depends on the width of the processor's vectors.
template <class Real>
class Blocks {
 public:
  /// As many as 16 of the widest registers hold.
  static constexpr std::size_t block_rows = 1024 / sizeof(Real);

  explicit Blocks(const Observations& rows);

  [[nodiscard]] std::size_t rows() const { return rows_; }

  /// Fills `values`, which has a place for each row.
  void predict(const Tree& tree, std::span<Real> values) const;

  /// Over the first `most_rows`, which are rounded up to whole blocks.
  void measure(std::span<const Tree> trees, std::size_t most_rows, Moments& moments) const;

 private:
  std::size_t rows_;
  std::size_t width_;
  double target_origin_ = 0;
  std::uint64_t hash_ = 0;  ///< of the cells and their weights
  /// The last block is filled up with copies of the first row, which add nothing to any moment.
  AlignedVector<Real> cells_;
  AlignedVector<Real> root_weights_;   ///< empty if all rows count alike
  std::vector<double> block_weights_;  ///< the sum for each block
};

}  // namespace strider::regress
