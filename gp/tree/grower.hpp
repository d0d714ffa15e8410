#pragma once

#include <vector>

#include "gp/tree/breeder.hpp"

namespace strider {

/// Variation for trees whose constants will be tuned. It adds terms with a weight of zero, which
/// change nothing until tuning finds a use for them. Terms that would break a limit are left out.
class Grower {
 public:
  /// The trees must be of type `real`, for which the set must have constants, sums and products.
  /// `inputs` are what weighted sums are made of, and `conditions` are tests that often matter in
  /// this problem. The first two arguments must outlive the grower.
  Grower(const PrimitiveSet& set, const Breeder& breeder, Type real, std::vector<Tree> inputs,
         std::vector<Tree> conditions);

  /// Makes sure that each tree adds a constant and a multiple of every input.
  void widen(Forest& forest) const;

  /// Subtree mutation: gives each tree some random nonlinear terms, and a weighted sum of the
  /// inputs that counts only under a condition.
  void sprout(Forest& forest, Rng& rng) const;

  /// Subtree crossover: gives each tree some nonlinear subtrees from any of the donor's.
  void adopt(Forest& child, const Forest& donor, Rng& rng) const;

 private:
  [[nodiscard]] Tree zero() const { return make_constant(constant_, 0); }
  [[nodiscard]] Tree weighted(TreeView factor) const {
    return make_tree(multiply_, {zero(), factor});
  }
  [[nodiscard]] bool is_nonlinear(TreeView tree) const;
  [[nodiscard]] Tree condition(Rng& rng) const;
  [[nodiscard]] Tree widened(Tree sum) const;
  void add_term(Tree& tree, TreeView term) const;

  const PrimitiveSet& set_;
  const Breeder& breeder_;
  TreeGenerator generator_;
  Type real_;
  PrimitiveId constant_, add_, multiply_;
  std::optional<PrimitiveId> choose_;
  std::vector<Tree> inputs_;
  std::vector<Tree> conditions_;
};

}  // namespace strider
