#pragma once

#include "gp/problems/color/graph.hpp"

namespace strider {

/// The vertices in `count` classes, one for each colour. A class may hold both ends of an edge.
struct Partition {
  std::vector<Hue> colors;
  Hue count = 0;

  [[nodiscard]] std::vector<std::int32_t> class_sizes() const;

  /// Moves a vertex into each empty class. There must be enough vertices.
  void fill_empty_classes();

  void serialize(auto& archive) { archive(colors, count); }
};

/// Gives each vertex the first colour that no neighbour has, or a random one if all `most` are
/// taken. The order is Brelaz's DSATUR, with ties broken at random, or else wholly random.
Partition color_greedily(const Graph& graph, Hue most, bool dsatur, Rng& rng);

/// Sends each vertex of the smallest class to the colour that the fewest of its neighbours have.
Partition without_smallest_class(const Graph& graph, Partition partition);

/// Galinier and Hao's greedy partition crossover: the parents take turns to give the child their
/// largest class of vertices that are left. What remains gets random colours.
Partition cross_partitions(const Partition& first, const Partition& second, Hue count, Rng& rng);

/// The vertices outside the largest piece that their class in `a` shares with one in `b`.
std::int32_t partition_distance(const Partition& a, const Partition& b);

}  // namespace strider
