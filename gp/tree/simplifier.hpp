#pragma once

#include "gp/tree/tree.hpp"

namespace strider {

/// Smaller trees with the same outputs on every input, NaN and infinity included. So x - x and
/// 0 * x stay, and sums keep their order.
Tree simplify(TreeView tree, const PrimitiveSet& set);
Forest simplify(const Forest& forest, const PrimitiveSet& set);

}  // namespace strider
