#pragma once

#include <vector>

#include "gp/tree/tree.hpp"

namespace strider {

/// One operand of a sum.
struct Term {
  double weight = 1;
  Tree factor;  ///< empty for the constant
};

/// Reads and writes the real-valued trees of a language as weighted sums.
class Sums {
 public:
  /// `set` must outlive this, and have constants and the operations + - * for the type `real`.
  Sums(const PrimitiveSet& set, Type real);

  /// The terms of the sum at the root, each factor with its own like terms merged.
  [[nodiscard]] std::vector<Term> terms(TreeView tree) const;

  /// Adds up the weights of equal factors, and leaves out those that come to zero.
  [[nodiscard]] Tree sum(const std::vector<Term>& terms) const;

  /// The tree with like terms merged at every level. It is no larger, and its outputs differ only
  /// by rounding wherever its parts are finite.
  [[nodiscard]] Tree merged(TreeView tree) const;

 private:
  [[nodiscard]] std::vector<Term> product_terms(TreeView left, TreeView right) const;
  [[nodiscard]] Tree with_merged_arguments(TreeView tree) const;

  const PrimitiveSet& set_;
  Type real_;
  PrimitiveId constant_, add_, subtract_, multiply_;
};

}  // namespace strider
