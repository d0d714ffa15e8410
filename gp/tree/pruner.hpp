#pragma once

#include <functional>

#include "gp/tree/tree.hpp"

namespace strider {

/// Puts arguments in the place of their functions for as long as `is_as_good` accepts the result.
Tree prune(Tree tree, const PrimitiveSet& set, const std::function<bool(const Tree&)>& is_as_good);

}  // namespace strider
