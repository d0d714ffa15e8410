#include "gp/tree/tree.hpp"

#include <algorithm>

namespace strider {

TreeColumns TreeColumns::of(const Tree& tree) {
  const std::size_t n = tree.size();
  TreeColumns columns{std::vector<PrimitiveId>(n), std::vector<std::uint32_t>(n),
                      std::vector<double>(n)};
  std::ranges::transform(tree, columns.primitives.begin(), &Node::primitive);
  std::ranges::transform(tree, columns.sizes.begin(), &Node::size);
  std::ranges::transform(tree, columns.values.begin(), &Node::value);
  return columns;
}

Tree TreeColumns::tree() const {
  Tree nodes(primitives.size());
  for (std::size_t i = 0; i < nodes.size(); ++i)
    nodes[i] = {primitives[i], sizes.at(i), values.at(i)};
  return nodes;
}

std::vector<TreeView> arguments(TreeView tree) {
  std::vector<TreeView> views;
  for (std::size_t at = 1; at < tree[0].size; at += tree[at].size) {
    views.push_back(subtree(tree, at));
  }
  return views;
}

std::vector<SignedTerm> signed_terms(TreeView tree, const PrimitiveSet& set) {
  const Operation root = set[tree[0].primitive].operation;
  if (root != Operation::add && root != Operation::subtract) return {{tree}};
  const std::vector<TreeView> parts = arguments(tree);
  std::vector<SignedTerm> terms = signed_terms(parts[0], set);
  for (const auto& [term, is_subtracted] : signed_terms(parts[1], set))
    terms.push_back({term, is_subtracted != (root == Operation::subtract)});
  return terms;
}

int depth(TreeView tree) {
  int deepest = 0;
  for (std::size_t at = 1; at < tree[0].size; at += tree[at].size) {
    deepest = std::max(deepest, depth(subtree(tree, at)));
  }
  return deepest + 1;
}

std::size_t node_count(const Forest& forest) {
  std::size_t count = 0;
  for (const Tree& tree : forest) count += tree.size();
  return count;
}

Tree make_tree(PrimitiveId root, std::initializer_list<TreeView> arguments) {
  Tree tree{{root}};
  for (const TreeView argument : arguments)
    tree.insert(tree.end(), argument.begin(), argument.end());
  tree[0].size = tree.size();
  return tree;
}

Tree replace_subtree(TreeView tree, std::size_t at, TreeView graft) {
  const std::uint32_t removed = tree[at].size;
  Tree result;
  result.reserve(tree.size() - removed + graft.size());
  for (const TreeView part : {tree.first(at), graft, tree.subspan(at + removed)}) {
    result.insert(result.end(), part.begin(), part.end());
  }
  for (std::size_t i = 0; i < at; ++i) {
    const bool is_ancestor = i + result[i].size > at;
    if (is_ancestor) result[i].size += graft.size() - removed;
  }
  return result;
}

}  // namespace strider
