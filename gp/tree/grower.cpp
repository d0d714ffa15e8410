#include "gp/tree/grower.hpp"

#include <algorithm>

namespace strider {
namespace {

/// The operands of the chain of sums at the root.
std::vector<TreeView> operands_of(TreeView tree, PrimitiveId add) {
  std::vector<TreeView> terms;
  for (std::size_t at = 0; at < tree.size(); at += tree[at].primitive == add ? 1 : tree[at].size) {
    if (tree[at].primitive != add) terms.push_back(subtree(tree, at));
  }
  return terms;
}

}  // namespace

Grower::Grower(const PrimitiveSet& set, const Breeder& breeder, Type real, std::vector<Tree> inputs)
    : breeder_(breeder),
      constant_(set.find(Operation::real, real).value()),
      add_(set.find(Operation::add, real).value()),
      multiply_(set.find(Operation::multiply, real).value()),
      inputs_(std::move(inputs)) {}

void Grower::widen(Forest& forest, std::size_t max_size) const {
  const std::size_t share = (max_size - std::min(max_size, node_count(forest))) / forest.size();
  for (Tree& tree : forest) tree = widened(tree, tree.size() + share);
}

Tree Grower::widened(Tree sum, std::size_t most) const {
  const auto has_term = [&](auto matches) {
    return std::ranges::any_of(operands_of(sum, add_), matches);
  };
  const auto alike = [&](const Node& a, const Node& b) {
    return a == b || (a.primitive == constant_ && b.primitive == constant_);
  };
  if (!has_term([&](TreeView term) { return term[0].primitive == constant_; }))
    add_term(sum, zero(), most);
  for (const Tree& input : inputs_) {
    const auto is_multiple = [&](TreeView term) {
      return term[0].primitive == multiply_ && term[1].primitive == constant_ &&
             std::ranges::equal(term.subspan(2), input, alike);
    };
    if (!has_term(is_multiple)) add_term(sum, weighted(input), most);
  }
  return sum;
}

void Grower::add_term(Tree& tree, TreeView term, std::size_t most) const {
  if (tree.size() + term.size() < most) breeder_.graft(tree, 0, make_tree(add_, {tree, term}));
}

}  // namespace strider
