#include "gp/tree/pruner.hpp"

namespace strider {

Tree prune(Tree tree, const PrimitiveSet& set, const std::function<bool(const Tree&)>& is_as_good) {
  const auto lift_into = [&](std::size_t at) {
    for (const TreeView argument : arguments(subtree(tree, at))) {
      if (set[argument[0].primitive].result != set[tree[at].primitive].result) continue;
      if (Tree smaller = replace_subtree(tree, at, argument); is_as_good(smaller)) {
        tree = std::move(smaller);
        return true;
      }
    }
    return false;
  };
  for (std::size_t before = 0; before != tree.size();) {
    before = tree.size();
    for (std::size_t at = 0; at < tree.size();) {
      if (!lift_into(at)) ++at;
    }
  }
  return tree;
}

}  // namespace strider
