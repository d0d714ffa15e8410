#include "gp/problems/color/graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace strider {

Graph::Graph(Vertex size, std::span<const GraphEdge> edges, std::vector<Region> regions)
    : first_(size + 1), neighbours_(2 * edges.size()), regions_(std::move(regions)) {
  for (const auto& [a, b] : edges) {
    ++first_[a];
    ++first_[b];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (const auto& [a, b] : edges) {
    neighbours_[--first_[a]] = b;
    neighbours_[--first_[b]] = a;
  }
  std::vector<Vertex> met_by(size, -1);
  std::size_t kept = 0;
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    const auto listed = neighbours(vertex);
    first_[vertex] = kept;
    met_by[vertex] = vertex;
    for (const Vertex other : listed) {
      if (std::exchange(met_by[other], vertex) != vertex) neighbours_[kept++] = other;
    }
  }
  neighbours_.resize(first_[size] = kept);

  // From about here on, a pass over a whole row in vectors beats a visit to each neighbour.
  if (kept / size < padded(size) / 16 + 24) return;
  matrix_.resize(size * padded(size));
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    for (const Vertex other : neighbours(vertex)) matrix_[vertex * padded(size) + other] = 1;
  }
}

Graph Graph::random(Vertex size, double density, Rng rng) {
  std::vector<GraphEdge> edges;
  for (Vertex a = 0; a < size; ++a) {
    for (Vertex b = 0; b < a; ++b) {
      if (rng.chance(density)) edges.emplace_back(a, b);
    }
  }
  return {size, edges};
}

std::int32_t Graph::max_degree() const {
  std::int32_t most = 0;
  for (Vertex vertex = 0; vertex < size(); ++vertex) most = std::max(most, degree(vertex));
  return most;
}

std::int64_t Graph::conflicts(std::span<const Hue> colors) const {
  std::int64_t ends = 0;
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    for (const Vertex other : neighbours(vertex)) ends += colors[other] == colors[vertex] ? 1 : 0;
  }
  return ends / 2;
}

std::optional<GraphEdge> Graph::first_conflict(std::span<const Hue> colors) const {
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    for (const Vertex other : neighbours(vertex)) {
      if (colors[other] == colors[vertex]) return GraphEdge{vertex, other};
    }
  }
  return std::nullopt;
}

}  // namespace strider
