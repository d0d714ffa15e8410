#pragma once

#include <algorithm>

#include "gp/problems/sat/cnf.hpp"

namespace strider::sat {

/// The true literals of a clause, as the sum of 2^32 + variable over them. So it is 0 if there is
/// none, and names the variable if there is one.
using Support = std::uint64_t;

constexpr Support support_by(Variable variable) { return (Support{1} << 32) + variable; }

/// The variable that gives all of a support or, if no single one does, `none`. It has no branch.
constexpr Variable sole_supporter(Support support, Variable none) {
  return std::min<Support>(support - support_by(0), none);
}

}  // namespace strider::sat
