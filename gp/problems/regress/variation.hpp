#pragma once

#include "gp/problems/regress/nesting.hpp"
#include "gp/search/variation.hpp"
#include "gp/tree/breeder.hpp"

namespace strider::regress {

struct TermSettings {
  std::vector<PrimitiveId> functions;  ///< the symbols that may be used
  std::size_t max_nodes;
  double tuning;   ///< the chance that a mutant asks to be tuned
  double nesting;  ///< that it is made by the Nester
  double linking;  ///< that the Linker gives it a link
};

/// Creates, mutates and crosses lists of terms. A new constant is drawn to suit the range of the
/// subtree that it joins, so the units of the data do not matter.
class TermBreeder {
 public:
  /// The first three arguments must outlive this.
  TermBreeder(const PrimitiveSet& language, const Breeder& breeder, const Fitter& fitter,
              const TermSettings& settings);

  [[nodiscard]] Forest random(Rng& rng) const;
  /// The terms of a written formula; of far more than can be kept, a random choice.
  [[nodiscard]] Forest take_apart(TreeView formula, Rng& rng) const;
  [[nodiscard]] Tuning mutate(Forest& terms, Rng& rng) const;
  void cross(Forest& terms, const Forest& other, Rng& rng) const;

 private:
  [[nodiscard]] bool has(PrimitiveId symbol) const;
  [[nodiscard]] Tree any_input(Rng& rng) const;
  [[nodiscard]] Tree factor(Rng& rng) const;
  [[nodiscard]] Tree new_term(Rng& rng) const;
  [[nodiscard]] Tree changed(Tree term, const Forest& others, Rng& rng) const;
  [[nodiscard]] Tree wrapped(TreeView part, Rng& rng) const;
  [[nodiscard]] Tree shifted(TreeView part, bool clear_of_zero, Rng& rng) const;
  [[nodiscard]] Tree blended(TreeView part, Rng& rng) const;

  /// Adds a tree's terms, in place of the term `replaced` if given, unless the tree is not allowed.
  bool admit(Forest& terms, TreeView tree, std::optional<std::size_t> replaced = {}) const;
  void nest(Forest& terms, Rng& rng) const;
  void trim(Forest& terms) const;

  const PrimitiveSet& language_;
  const Breeder& breeder_;
  const Fitter& fitter_;
  std::vector<PrimitiveId> functions_;
  std::vector<PrimitiveId> wrappers_;
  std::size_t max_nodes_;
  double tuning_;
  Nester nester_;
  double nesting_;
};

}  // namespace strider::regress
