#include "gp/problems/color/partition.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <queue>

namespace strider {
namespace {

constexpr Hue uncolored = -1;

std::vector<std::vector<Vertex>> classes_of(const Partition& partition) {
  std::vector<std::vector<Vertex>> classes(partition.count);
  for (std::size_t color = 0; const std::int32_t size : partition.class_sizes())
    classes[color++].reserve(size);
  for (Vertex vertex = 0; const Hue color : partition.colors) classes[color].push_back(vertex++);
  return classes;
}

/// The colours that each vertex's neighbours have, as far as its degree: no higher one can be the
/// first that is free.
class TakenColors {
 public:
  TakenColors(const Graph& graph, std::span<const Vertex> order)
      : entries_(graph.size()), first_(graph.size() + 1) {
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
      entries_[vertex].highest = static_cast<Hue>(graph.degree(vertex));
      first_[vertex + 1] = first_[vertex] + graph.degree(vertex) + 1;
    }
    for (std::uint32_t place = 0; const Vertex vertex : order) entries_[vertex].place = place++;
    high_.resize(first_.back());
  }

  /// Returns whether this is news to a vertex that has yet to choose.
  bool take(Vertex vertex, Hue color) {
    Entry& entry = entries_[vertex];
    if (color > entry.highest || has(vertex, color)) return false;
    if (color < low_colors) {
      entry.low |= std::uint64_t{1} << color;
    } else {
      high_[first_[vertex] + color] = true;
    }
    ++entry.count;
    return true;
  }

  [[gnu::always_inline]] void prefetch(std::span<const Vertex> vertices) const {
    for (const Vertex vertex : vertices) __builtin_prefetch(&entries_[vertex]);
  }

  /// The first colour that is free.
  Hue choose(Vertex vertex) {
    entries_[vertex].highest = uncolored;
    Hue color = 0;
    while (has(vertex, color)) ++color;
    return color;
  }

  /// The number of colours around a vertex, and then its place in the order.
  [[nodiscard]] std::uint64_t urgency(Vertex vertex) const {
    return static_cast<std::uint64_t>(entries_[vertex].count) << 32 | entries_[vertex].place;
  }

 private:
  static constexpr Hue low_colors = 64;

  /// In a large, sparse graph this is all that a neighbour touches: one miss of the cache.
  struct Entry {
    std::uint64_t low = 0;  ///< a bit for each of the low colours
    std::uint32_t place = 0;
    Hue count = 0;
    Hue highest = 0;  ///< that matters
  };

  [[nodiscard]] bool has(Vertex vertex, Hue color) const {
    return color < low_colors ? (entries_[vertex].low >> color & 1) != 0
                              : high_[first_[vertex] + color];
  }

  std::vector<Entry> entries_;
  std::vector<std::size_t> first_;  ///< in high_
  std::vector<bool> high_;
};

}  // namespace

std::vector<std::int32_t> Partition::class_sizes() const {
  std::vector<std::int32_t> sizes(count);
  for (const Hue color : colors) ++sizes[color];
  return sizes;
}

void Partition::fill_empty_classes() {
  std::vector<std::int32_t> sizes = class_sizes();
  auto donor = colors.begin();
  for (Hue color = 0; color < count; ++color) {
    if (sizes[color] > 0) continue;
    while (sizes[*donor] == 1) ++donor;
    --sizes[*donor];
    ++sizes[*donor = color];
  }
}

Partition color_greedily(const Graph& graph, Hue most, bool dsatur, Rng& rng) {
  std::vector<Vertex> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  rng.shuffle(order);
  if (dsatur) std::ranges::stable_sort(order, {}, [&](Vertex v) { return graph.degree(v); });
  std::priority_queue<std::uint64_t> queue;  // the urgency of vertices with a colour around them
  std::size_t unseen = order.size();
  TakenColors taken(graph, order);
  Partition partition{std::vector(order.size(), uncolored)};
  for (std::size_t left = order.size(); left > 0;) {
    const Vertex vertex = order[queue.empty() ? --unseen : static_cast<std::uint32_t>(queue.top())];
    if (!queue.empty()) queue.pop();
    Hue& color = partition.colors[vertex];
    if (color != uncolored) continue;
    taken.prefetch(graph.neighbours(vertex));
    color = taken.choose(vertex);
    if (color >= most) color = rng.below(most);
    partition.count = std::max<Hue>(partition.count, color + 1);
    --left;
    for (const Vertex other : graph.neighbours(vertex)) {
      if (taken.take(other, color) && dsatur) queue.push(taken.urgency(other));
    }
  }
  return partition;
}

Partition without_smallest_class(const Graph& graph, Partition partition) {
  const std::vector<std::int32_t> sizes = partition.class_sizes();
  const auto smallest = static_cast<Hue>(std::ranges::min_element(sizes) - sizes.begin());
  const Hue last = --partition.count;
  for (Hue& color : partition.colors)
    color = color == smallest ? last : color == last ? smallest : color;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (partition.colors[vertex] != last) continue;
    std::vector<std::int32_t> around(last + 1);
    for (const Vertex other : graph.neighbours(vertex)) ++around[partition.colors[other]];
    partition.colors[vertex] =
        static_cast<Hue>(std::min_element(around.begin(), around.end() - 1) - around.begin());
  }
  return partition;
}

Partition cross_partitions(const Partition& first, const Partition& second, Hue count, Rng& rng) {
  const std::array classes{classes_of(first), classes_of(second)};
  std::array left{first.class_sizes(), second.class_sizes()};
  Partition child{std::vector(first.colors.size(), uncolored), count};
  for (Hue color = 0; color < count; ++color) {
    const std::vector<std::int32_t>& sizes = left[color % 2];
    // Ties go to the first class from a random one on.
    const auto cut = sizes.begin() + rng.below(std::ssize(sizes));
    auto largest = std::max_element(cut, sizes.end());
    if (const auto earlier = std::max_element(sizes.begin(), cut); *earlier > *largest)
      largest = earlier;
    for (const Vertex vertex : classes[color % 2][largest - sizes.begin()]) {
      if (child.colors[vertex] != uncolored) continue;
      child.colors[vertex] = color;
      --left[0][first.colors[vertex]];
      --left[1][second.colors[vertex]];
    }
  }
  for (Hue& color : child.colors) {
    if (color == uncolored) color = rng.below(count);
  }
  return child;
}

std::int32_t partition_distance(const Partition& a, const Partition& b) {
  auto distance = static_cast<std::int32_t>(a.colors.size());
  std::vector<std::int32_t> shared(b.count);
  for (const std::vector<Vertex>& members : classes_of(a)) {
    std::int32_t most = 0;
    for (const Vertex vertex : members) most = std::max(most, ++shared[b.colors[vertex]]);
    for (const Vertex vertex : members) shared[b.colors[vertex]] = 0;
    distance -= most;
  }
  return distance;
}

}  // namespace strider
