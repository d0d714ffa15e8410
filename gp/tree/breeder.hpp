#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gp/core/options.hpp"
#include "gp/tree/generator.hpp"

namespace strider {

enum class Mutation : std::uint8_t {
  subtree,   ///< a random subtree in place of another
  point,     ///< another primitive of the same signature
  hoist,     ///< a subtree in place of one of its ancestors
  constant,  ///< a real constant, nudged
  scale,     ///< a subtree, multiplied by a constant near 1
  term,      ///< a subtree, plus a small multiple of a terminal
  insert,    ///< a new function above a subtree, with small new subtrees as its other arguments
  drop,      ///< the reverse: one of a function's arguments in its place
};

struct BreederSettings {
  int max_nodes;
  int max_depth;
  int initial_levels;
  std::array<double, 6> mutation_weights;  ///< in the order of Mutation, as far as `term`

  /// Without `real_constants`, the mutations that need them are left out.
  static BreederSettings read(Options& options, bool real_constants = true);
};

/// Where a crossover has cut: the tree, and the place in the child and in the donor.
struct Crossing {
  std::size_t tree = 0;
  std::size_t at = 0;
  std::size_t from = 0;
};

/// Creates, crosses and mutates forests, keeping their types and their limits of size and depth.
class Breeder {
 public:
  /// Tries at a change that keeps the limits, before a child stays as its parent was.
  static constexpr int attempts = 8;

  /// `roots` has the type of each tree. `set` must outlive the breeder.
  Breeder(const PrimitiveSet& set, std::vector<Type> roots, BreederSettings settings);

  /// Ramped half-and-half.
  [[nodiscard]] Forest random(Rng& rng) const;

  /// Replaces a subtree of `child` by one of the same type from the same tree of `donor`. Returns
  /// nothing if no cut that it tried kept the limits.
  std::optional<Crossing> cross(Forest& child, const Forest& donor, Rng& rng) const;

  /// Adds a small multiple of such a subtree to a tree of `child`.
  void splice(Forest& child, const Forest& donor, Rng& rng) const;

  /// The shortest hoist: a function gives way to one of its arguments, or an input to 0.
  void drop(Forest& forest, Rng& rng) const;

  /// One mutation, of a kind drawn by weight, in one tree. Returns the kind, if one applied.
  std::optional<Mutation> mutate(Forest& forest, Rng& rng) const;

  /// Returns false, and changes nothing, if this kind does not apply or would break a limit.
  bool mutate(Tree& tree, Mutation kind, Rng& rng) const;

  /// Puts `graft` in place of the subtree at `at`, unless that breaks a limit. Every change goes
  /// through here. A tree that was loaded beyond a limit may change, but not grow further past it.
  bool graft(Tree& tree, std::size_t at, TreeView graft) const;

  /// Whether graft() would.
  [[nodiscard]] bool admits(TreeView tree, std::size_t at, TreeView graft) const;

 private:
  [[nodiscard]] Type type_of(const Node& node) const { return set_[node.primitive].result; }
  [[nodiscard]] std::optional<std::size_t> pick_point(TreeView tree, std::optional<Type> type,
                                                      Rng& rng) const;
  [[nodiscard]] std::vector<TreeView> heirs_of(TreeView function) const;
  [[nodiscard]] std::optional<Tree> mutant(TreeView original, Mutation kind, Rng& rng) const;
  [[nodiscard]] std::optional<Tree> with_other_root(TreeView original, Rng& rng) const;
  [[nodiscard]] std::optional<Tree> with_new_root(TreeView original, Rng& rng) const;
  [[nodiscard]] std::optional<Tree> with_arithmetic(TreeView original, Mutation kind,
                                                    Rng& rng) const;
  [[nodiscard]] std::optional<Tree> with_term(TreeView original, double weight,
                                              TreeView factor) const;

  const PrimitiveSet& set_;
  std::vector<Type> roots_;
  BreederSettings settings_;
  TreeGenerator generator_;
  std::vector<std::uint32_t> kinds_;  ///< of each primitive: twice its type, plus 1 for a terminal
};

}  // namespace strider
