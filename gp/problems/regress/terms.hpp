#pragma once

// The search treats a formula as an intercept plus a weighted sum of terms. It varies the terms,
// and least squares gives the weights: linear scaling, of each term on its own.

#include <span>

#include "gp/tree/tree.hpp"

namespace strider::regress {

/// Folds constants, drops what has no effect, and puts operands in one order.
Tree tidy(TreeView tree, const PrimitiveSet& language);

/// Keeps a list of terms sorted, the simplest first, and free of repeats.
void insert_term(Forest& terms, Tree term);

/// The operands of the sums and differences at the root, as they stand.
std::vector<TreeView> summands(TreeView tree);

/// The terms of a tree, tidied and without their weights.
Forest terms_of(TreeView tree, const PrimitiveSet& language);

/// The nodes of a weighted sum of these terms and an intercept.
inline std::size_t weighted_size(const Forest& terms) {
  return node_count(terms) + 3 * terms.size() + 1;
}

/// Leaves out what has the weight 0, and writes no weight of 1.
Tree weighted_sum(const Forest& terms, std::span<const double> weights, double intercept);

}  // namespace strider::regress
