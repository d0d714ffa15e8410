#include <algorithm>
#include <numeric>

#include "gp/problems/color/graph.hpp"

namespace strider {
namespace {

class BoundSearch {
 public:
  explicit BoundSearch(const Graph& graph) : graph_(graph), marks_(graph.size()) {}

  /// The work is limited to some milliseconds' worth.
  [[nodiscard]] bool may_go_on() const { return work_ < 3'000'000; }

  /// Grows a clique, each time by the candidate that keeps the most candidates.
  std::int32_t clique_from(Vertex seed) {
    std::vector<Vertex> candidates(graph_.neighbours(seed).begin(), graph_.neighbours(seed).end());
    std::int32_t size = 1;
    for (; !candidates.empty(); ++size) {
      mark(candidates, 1);
      std::pair<std::int32_t, Vertex> best{-1, 0};
      for (const Vertex candidate : candidates) {
        best = std::max(best, {marked_neighbours(candidate), candidate});
        if (!may_go_on()) break;
      }
      mark(candidates, 0);
      mark(graph_.neighbours(best.second), 1);
      std::erase_if(candidates, [&](Vertex other) { return marks_[other] == 0; });
      mark(graph_.neighbours(best.second), 0);
    }
    return size;
  }

  bool has_odd_cycle(std::span<const Vertex> part) {
    constexpr std::int8_t unvisited = 2;  // the two sides are 1 and -1
    mark(part, unvisited);
    bool odd = false;
    std::vector<Vertex> open;
    for (const Vertex root : part) {
      if (marks_[root] != unvisited) continue;
      marks_[root] = 1;
      for (open = {root}; !open.empty() && !odd;) {
        const Vertex vertex = open.back();
        open.pop_back();
        work_ += graph_.degree(vertex);
        for (const Vertex other : graph_.neighbours(vertex)) {
          odd = odd || marks_[other] == marks_[vertex];
          if (marks_[other] != unvisited) continue;
          marks_[other] = static_cast<std::int8_t>(-marks_[vertex]);
          open.push_back(other);
        }
      }
    }
    mark(part, 0);
    return odd;
  }

 private:
  void mark(std::span<const Vertex> vertices, std::int8_t mark) {
    for (const Vertex vertex : vertices) marks_[vertex] = mark;
  }

  std::int32_t marked_neighbours(Vertex vertex) {
    work_ += graph_.degree(vertex);
    std::int32_t count = 0;
    for (const Vertex other : graph_.neighbours(vertex)) count += marks_[other];
    return count;
  }

  const Graph& graph_;
  std::vector<std::int8_t> marks_;  ///< all 0 between calls
  std::int64_t work_ = 0;
};

}  // namespace

std::int32_t chromatic_bound(const Graph& graph) {
  std::vector<Vertex> vertices(graph.size());
  std::iota(vertices.begin(), vertices.end(), 0);
  BoundSearch search(graph);
  std::int32_t bound = BoundSearch(graph).has_odd_cycle(vertices) ? 3 : 1;
  std::ranges::stable_sort(vertices, {}, [&](Vertex vertex) { return -graph.degree(vertex); });
  for (const Vertex vertex : vertices) {
    if (!search.may_go_on() || graph.degree(vertex) < bound) break;
    bound = std::max(bound, search.clique_from(vertex));
    if (bound == 3 && search.has_odd_cycle(graph.neighbours(vertex))) bound = 4;
  }
  return bound;
}

}  // namespace strider
