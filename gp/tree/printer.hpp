#pragma once

#include <string>

#include "gp/tree/tree.hpp"

namespace strider {

/// An s-expression on one line. Constants take the shortest form that reads back exactly.
std::string to_sexpr(TreeView tree, const PrimitiveSet& set);

/// One line for each tree.
std::string to_sexpr(const Forest& forest, const PrimitiveSet& set);

}  // namespace strider
