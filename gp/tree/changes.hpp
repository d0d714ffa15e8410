#pragma once

#include <string>

#include "gp/tree/vocabulary.hpp"

namespace strider {

/// The place of the smallest subtree that holds every difference between two trees. It is the same
/// in both.
std::size_t changed_place(TreeView before, TreeView after);

/// A tree as a formula, cut short if it is long.
std::string excerpt_of(TreeView tree, const Vocabulary& vocabulary);

/// How a child differs from its parent, in one line: the terms that each tree gains and loses, and
/// the number of constants that differ in the rest.
std::string describe_changes(const Forest& before, const Forest& after,
                             const Vocabulary& vocabulary);

}  // namespace strider
