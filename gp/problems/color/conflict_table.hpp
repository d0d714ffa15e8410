#pragma once

#include <bit>

#include "gp/core/archive.hpp"
#include "gp/problems/color/partition.hpp"

namespace strider {

/// Counts each vertex's neighbours of each colour, and lists the vertices that are in conflict.
///
/// A scan reads the counts by vertex. In a dense graph a move would touch too many such rows, so
/// there the counts are also kept by colour, where a move changes two rows, and a vertex's own row
/// is up to date only while it is in conflict.
class ConflictTable {
 public:
  /// Colours for a vertex: bit i stands for the colour `first + i`.
  struct Choices {
    std::uint64_t bits;
    Vertex vertex;
    Hue first;
    Hue own;  ///< the vertex's present conflicts
  };

  ConflictTable(const Graph& graph, const Partition& partition);

  [[nodiscard]] std::int64_t conflicts() const { return conflicts_; }
  [[nodiscard]] std::span<const Vertex> conflicted() const { return {conflicted_.data(), listed_}; }

  /// Those that a scan looks at: in a large, sparse graph only a few, which change with each move.
  [[nodiscard]] std::span<const Vertex> scanned() const {
    constexpr std::size_t window = 32;
    if (!graph_->is_vast() || listed_ <= window) return conflicted();
    const std::uint64_t hash = (Stream(conflicted_[listed_ - 1]) / listed_).key();
    return conflicted().subspan(hash % (listed_ - window + 1), window);
  }

  /// The neighbours of a vertex that have a colour.
  [[nodiscard]] Hue count(Vertex vertex, Hue color) const {
    return graph_->is_dense() ? by_color_[color * color_stride_ + vertex] : row(vertex)[color];
  }

  void recolor(Vertex vertex, Hue color);

  /// Calls visit(vertex, colour, change) for each move of a scanned vertex that changes the
  /// conflicts by `low` to `high`. Their order does not depend on the width of a vector.
  void for_each_move(int low, int high, auto&& visit) {
    // What is left of an entry goes to the back of the queue, so that no branch hangs on its bits.
    std::size_t end = shortlist(low, high);
    for (std::size_t next = 0; next < end; ++next) {
      if (end == queue_.size()) [[unlikely]]
        queue_.resize(2 * end);
      Choices choices = queue_[next];
      const auto color = static_cast<Hue>(choices.first + std::countr_zero(choices.bits));
      choices.bits &= choices.bits - 1;
      queue_[end] = choices;
      end += choices.bits != 0 ? 1 : 0;
      visit(choices.vertex, color, row(choices.vertex)[color] - choices.own);
    }
  }

  /// The order of the list.
  void serialize(Archive& archive);

 private:
  static constexpr std::int32_t unlisted = -1;

  [[nodiscard]] const Hue* row(Vertex vertex) const { return &by_vertex_[vertex * stride_]; }
  [[nodiscard]] Hue* row(Vertex vertex) { return &by_vertex_[vertex * stride_]; }

  /// Fills the front of the queue, and returns the number of entries.
  std::size_t shortlist(int low, int high);
  void shift_in_dense(Vertex vertex, Hue from, Hue to);
  void shift_in_sparse(Vertex vertex, Hue from, Hue to);
  void enlist(Vertex vertex);
  void unlist(Vertex vertex);

  const Graph* graph_;
  Hue color_count_;
  std::size_t stride_;
  std::size_t color_stride_;
  AlignedVector<Hue> colors_;
  AlignedVector<Hue> by_vertex_;
  AlignedVector<Hue> by_color_;
  std::int64_t conflicts_ = 0;
  std::vector<Vertex> conflicted_;
  std::size_t listed_ = 0;
  std::vector<std::int32_t> place_;  ///< in conflicted_
  std::vector<Choices> queue_;
  std::vector<Vertex> neighbours_;  ///< kept only for its memory
};

}  // namespace strider
