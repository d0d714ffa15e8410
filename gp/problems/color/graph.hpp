#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/core/aligned.hpp"
#include "gp/core/random.hpp"
#include "gp/core/source.hpp"
#include "gp/picture/scene.hpp"

namespace strider {

using Vertex = std::int32_t;
using GraphEdge = std::pair<Vertex, Vertex>;

/// A colour's number, or a count of neighbours.
using Hue = std::int16_t;

/// An undirected graph without loops or repeated edges.
class Graph {
 public:
  static constexpr Vertex most_vertices = 1'000'000;
  /// So that colours and counts of neighbours fit in a Hue.
  static constexpr std::int32_t highest_degree = 30'000;
  /// Rows of tables are whole multiples of this, the Hues in the widest vector.
  static constexpr std::size_t padding = 32;

  /// A region of a map.
  struct Region {
    std::string name;
    Point centre;
  };

  /// Drops loops and repeats.
  Graph(Vertex size, std::span<const GraphEdge> edges, std::vector<Region> regions = {});

  /// Each pair is an edge with the chance `density`.
  static Graph random(Vertex size, double density, Rng rng);

  [[nodiscard]] Vertex size() const { return static_cast<Vertex>(first_.size()) - 1; }
  [[nodiscard]] std::size_t edge_count() const { return neighbours_.size() / 2; }
  [[nodiscard]] std::span<const Vertex> neighbours(Vertex vertex) const {
    return {neighbours_.data() + first_[vertex], neighbours_.data() + first_[vertex + 1]};
  }
  [[nodiscard]] std::int32_t degree(Vertex vertex) const {
    return static_cast<std::int32_t>(neighbours(vertex).size());
  }
  [[nodiscard]] std::int32_t max_degree() const;

  /// A dense graph also has rows with a 1 for each neighbour, padded with zeros.
  [[nodiscard]] bool is_dense() const { return !matrix_.empty(); }
  [[nodiscard]] const std::uint8_t* row(Vertex vertex) const {
    return &matrix_[vertex * padded(size())];
  }
  static std::size_t padded(std::size_t count) { return (count + padding - 1) / padding * padding; }

  /// Whether it is sparse, and so large that most moves have nothing to do with each other.
  [[nodiscard]] bool is_vast() const { return !is_dense() && size() > 5000; }

  /// Empty unless the graph is a map.
  [[nodiscard]] const std::vector<Region>& regions() const { return regions_; }

  /// The edges whose ends have one colour.
  [[nodiscard]] std::int64_t conflicts(std::span<const Hue> colors) const;
  [[nodiscard]] std::optional<GraphEdge> first_conflict(std::span<const Hue> colors) const;

 private:
  std::vector<std::size_t> first_;
  std::vector<Vertex> neighbours_;
  AlignedVector<std::uint8_t> matrix_;
  std::vector<Region> regions_;
};

struct LoadedGraph {
  Graph graph;
  std::vector<std::string> doubts;  ///< signs that the file may be cut short
  std::vector<std::string> names;   ///< of the vertices of an edge list
};

/// The text format of the DIMACS colouring challenge.
bool is_dimacs_graph(const Source& source);
LoadedGraph read_dimacs_graph(const Source& source);

/// A table with the names of two vertices in each row. `header` is as TableSettings has it.
LoadedGraph read_edge_list(const Source& source, std::optional<std::uint32_t> header);

/// `australia` or `usa`; nothing for any other name.
std::optional<Graph> built_in_map(std::string_view name);

/// No colouring has fewer colours: a clique, an odd cycle or an odd wheel, from a brief search.
std::int32_t chromatic_bound(const Graph& graph);

}  // namespace strider
