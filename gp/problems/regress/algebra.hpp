#pragma once

#include "gp/problems/regress/intervals.hpp"

namespace strider::regress {

/// The same formula as a sum of products of powers, in which like terms and like factors are
/// merged, and each inner sum has a term with the weight 1. So no constant is left that another
/// could stand in for. Roots are taken apart only where the domain shows that their factors are
/// positive.
Tree normalised(TreeView formula, const Domain& domain);

/// Normalised, and with common factors taken out of sums or moved into them, where that is shorter.
Tree factored(TreeView formula, const Domain& domain);

}  // namespace strider::regress
