#pragma once

#include <vector>

#include "gp/tree/breeder.hpp"

namespace strider {

/// Gives trees more constants for CMA-ES to tune. It adds terms with a weight of zero, which change
/// nothing until tuning finds a use for them. Terms that would break a limit are left out.
class Grower {
 public:
  /// The trees must be of type `real`, for which the set must have constants, sums and products.
  /// `inputs` are what weighted sums are made of. `breeder` must outlive the grower.
  Grower(const PrimitiveSet& set, const Breeder& breeder, Type real, std::vector<Tree> inputs);

  /// Makes sure that each tree adds a constant and a multiple of every input, as far as
  /// `max_size` nodes in all allow.
  void widen(Forest& forest, std::size_t max_size) const;

 private:
  [[nodiscard]] Tree zero() const { return make_constant(constant_, 0); }
  [[nodiscard]] Tree weighted(TreeView factor) const {
    return make_tree(multiply_, {zero(), factor});
  }
  [[nodiscard]] Tree widened(Tree sum, std::size_t most) const;
  void add_term(Tree& tree, TreeView term, std::size_t most) const;

  const Breeder& breeder_;
  PrimitiveId constant_, add_, multiply_;
  std::vector<Tree> inputs_;
};

}  // namespace strider
