#pragma once

#include "gp/problems/sat/cnf.hpp"

namespace strider::sat {

/// A formula with the same models as the user's, which is easier to search. No given clause is
/// merged or dropped unless it is settled, so any assignment here leaves exactly as many of the
/// user's clauses unsatisfied as of the given ones, plus the empty ones.
struct Simplified {
  Cnf cnf;                  ///< no clause is empty or names a variable twice
  std::uint32_t given = 0;  ///< the first so many clauses are the user's; the rest follow from them
  std::uint32_t empty = 0;  ///< the user's clauses that have no literal
  std::vector<Literal> images;  ///< what stands for each of the user's variables

  /// Whether deductions have settled or merged variables. An assignment that goes against them is
  /// no model, but may still leave fewer clauses unsatisfied than any that is left.
  bool is_narrowed = false;

  /// Whether all clauses have one length, of 3 or more, and reasoning found next to nothing.
  bool looks_random = false;

  /// The values of the user's variables.
  [[nodiscard]] Assignment expand(const Assignment& values) const;

  /// The reverse. Where `values` goes against what was deduced, the deduction wins.
  [[nodiscard]] Assignment project(const Assignment& values) const;
};

enum class Simplification : std::uint8_t {
  none,
  units,  ///< unit propagation
  full,   ///< also failed literals, equivalent literals and short resolvents
};

/// Deductions that end in a contradiction are dropped, since they say nothing of the best
/// assignment.
Simplified simplify(const Cnf& cnf, Simplification depth);

}  // namespace strider::sat
