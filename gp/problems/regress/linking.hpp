#pragma once

#include <memory>

#include "gp/problems/regress/variation.hpp"

namespace strider::regress {

/// The mutation for laws that are a function of a sum: its root, its reciprocal, its exponential or
/// its arcsine. As in a generalised linear model, the inverse of that function, the *link*, is
/// applied to the target. The sum is then varied and weighted like any other formula.
class Linker {
 public:
  /// It has the links that the targets and the functions allow. The first three arguments must
  /// outlive this.
  Linker(const PrimitiveSet& language, const Breeder& breeder, const Fitter& fitter,
         const TermSettings& settings);
  ~Linker();

  /// Now and then changes the terms, and says whether it was their turn.
  bool mutate(Forest& terms, Rng& rng) const;

 private:
  struct Link;

  void vary(Forest& terms, const Link& link, Forest inner, Rng& rng) const;

  const PrimitiveSet& language_;
  const Fitter& fitter_;
  std::size_t max_nodes_;
  double chance_;
  std::vector<std::unique_ptr<const Link>> links_;
};

}  // namespace strider::regress
