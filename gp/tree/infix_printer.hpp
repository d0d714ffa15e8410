#pragma once

#include <string>

#include "gp/tree/vocabulary.hpp"

namespace strider {

/// "name = formula" for each tree, broken into lines where it is long. It is for reading: constants
/// are rounded, and sums of sums and products of products lose their brackets.
std::string to_infix(const Forest& forest, const Vocabulary& vocabulary);

/// One tree on one line. A function named ** or **2 is written as a power.
std::string to_infix_line(TreeView tree, const Vocabulary& vocabulary);

}  // namespace strider
