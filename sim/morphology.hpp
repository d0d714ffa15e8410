#pragma once

#include "gp/core/random.hpp"
#include "gp/tree/tree.hpp"
#include "sim/physics.hpp"

namespace strider {

/// A body after a node or a limb was added or removed.
struct Reshaped {
  Body body;
  std::vector<int> heirs;  ///< for each old node, the new one that programs read in its place
};

/// The bodies that evolution may make of one that it starts from. All have its mass and its muscle,
/// and none is more than twice as large.
class Morphology {
 public:
  /// The first body is that of `physics`.
  explicit Morphology(const Physics& physics);

  /// Whether it is within the limits, and has no fault in this world.
  [[nodiscard]] bool admits(const Body& body) const;

  /// Gives it the right mass and muscle, and stands it on the ground.
  [[nodiscard]] Body balanced(Body body) const;

  /// The numbers that tuning moves: logarithms of each stick's length, each node's mass and each
  /// muscle's strength. Twins share theirs. A change of 1 in any of them is a large one.
  [[nodiscard]] static std::vector<double> proportions(const Body& body,
                                                       const std::vector<int>& twins);
  [[nodiscard]] Body with_proportions(Body body, const std::vector<int>& twins,
                                      std::span<const double> values) const;

  /// These change a node's twin in the same way. What they return may not be admitted.
  [[nodiscard]] Body with_moved_node(Body body, Rng& rng) const;
  [[nodiscard]] Reshaped with_new_limb(Body body, Rng& rng) const;
  [[nodiscard]] Reshaped with_fewer_nodes(Body body, Rng& rng) const;

 private:
  Physics physics_;
  Body first_;
  double scale_;  ///< m
};

/// The body's numbers, in few enough digits to read.
Body rounded(Body body);

/// A program that reads, for each old node and each old program's last output, their heirs.
Tree repaired(Tree program, std::span<const int> node_heirs, std::span<const int> program_heirs);

/// Each muscle that the old body had too keeps its program, and any other gets the one in `fresh`.
Forest inherited(const Body& old, const Forest& programs, const Reshaped& child, Forest fresh);

}  // namespace strider
