#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "gp/tree/primitives.hpp"

namespace strider {

/// No tree is nested deeper than this, so code may recurse over trees.
inline constexpr int max_nesting = 1000;

struct Node {
  PrimitiveId primitive = 0;
  std::uint32_t size = 1;  ///< the nodes in the subtree that begins here
  double value = 0;        ///< of a constant

  bool operator==(const Node&) const = default;
};

/// Nodes in prefix order: a subtree is a contiguous run, and its first argument follows its root.
using Tree = std::vector<Node>;
using TreeView = std::span<const Node>;

/// A tree in an archive. Three arrays are written far faster than node after node, which matters
/// because a run saves its population before every generation.
struct TreeColumns {
  std::vector<PrimitiveId> primitives;
  std::vector<std::uint32_t> sizes;
  std::vector<double> values;

  static TreeColumns of(const Tree& tree);
  [[nodiscard]] Tree tree() const;
  void serialize(auto& archive) { archive(primitives, sizes, values); }
};

void save(auto& archive, const Tree& tree) { archive(TreeColumns::of(tree)); }

void load(auto& archive, Tree& tree) {
  TreeColumns columns;
  archive(columns);
  tree = columns.tree();
}

/// A genome of several trees.
using Forest = std::vector<Tree>;

inline TreeView subtree(TreeView tree, std::size_t at) { return tree.subspan(at, tree[at].size); }

/// The arguments of a tree's root.
std::vector<TreeView> arguments(TreeView tree);

struct SignedTerm {
  TreeView tree;
  bool is_subtracted = false;
};

/// The terms of a sum, in order. Any other tree is its own only term.
std::vector<SignedTerm> signed_terms(TreeView tree, const PrimitiveSet& set);

/// The number of nodes on the longest path from the root.
int depth(TreeView tree);

std::size_t node_count(const Forest& forest);

Tree make_tree(PrimitiveId root, std::initializer_list<TreeView> arguments);

inline Tree make_constant(PrimitiveId primitive, double value) { return {{primitive, 1, value}}; }

/// A copy of `tree` with `graft` in place of the subtree at `at`.
Tree replace_subtree(TreeView tree, std::size_t at, TreeView graft);

}  // namespace strider
