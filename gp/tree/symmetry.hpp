#pragma once

#include <map>
#include <optional>
#include <vector>

#include "gp/tree/sums.hpp"

namespace strider {

/// An exchange of like parts that leaves a controlled system as it was, such as a body's two legs.
struct Mirror {
  struct Place {
    std::size_t twin;  ///< the tree that takes this one's place
    bool flips;        ///< whether its output changes its sign
  };

  std::map<Type, std::vector<int>> indices;  ///< what each value of an index, `(N 1)`, becomes
  std::vector<Place> trees;

  /// For a system without like parts.
  static Mirror none(std::size_t trees);
};

/// A symmetric forest says everything twice, and its *half* says it once. A tree with a twin stands
/// for both, and in a tree that changes its sign a term `a` stands for `a` minus its mirror image.
/// One that keeps both its place and its sign is left free.
class Symmetry {
 public:
  /// `set` must outlive this; see Sums for what it needs.
  Symmetry(const PrimitiveSet& set, Type real, Mirror mirror);

  [[nodiscard]] Tree image(TreeView tree) const;

  /// What the forest would do if the like parts had changed places.
  [[nodiscard]] Forest image(const Forest& forest) const;

  /// Nothing unless the forest is exactly what whole() makes of a half.
  [[nodiscard]] std::optional<Forest> half(const Forest& forest) const;
  [[nodiscard]] Forest whole(const Forest& half) const;

  /// A half of any forest: its twins are dropped, and what is not odd in a tree is made so.
  [[nodiscard]] Forest nearest_half(const Forest& forest) const;

  /// A half with its like terms merged, counting those that are each other's images.
  [[nodiscard]] Forest merged(Forest half) const;

 private:
  [[nodiscard]] bool is_odd(std::size_t place) const {
    return mirror_.trees[place].twin == place && mirror_.trees[place].flips;
  }
  [[nodiscard]] Tree negated(TreeView tree) const {
    return make_tree(subtract_, {sums_.sum({}), tree});
  }
  [[nodiscard]] bool is_even(TreeView tree) const;
  [[nodiscard]] std::optional<Tree> distributed(TreeView tree,
                                                Tree (Symmetry::*map)(TreeView) const) const;
  [[nodiscard]] Tree odd(TreeView half) const;
  [[nodiscard]] Tree odd_half(TreeView tree) const;

  const PrimitiveSet& set_;
  Sums sums_;
  Mirror mirror_;
  PrimitiveId subtract_;
  std::vector<std::size_t> kept_;  ///< the place in a forest of each tree of its half
};

}  // namespace strider
