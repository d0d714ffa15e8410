#include "gp/problems/color/conflict_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gp/core/error.hpp"
#include "gp/problems/color/kernels.hpp"

namespace strider {
namespace {

Hue within_limit(Vertex vertices, Hue colors) {
  constexpr std::int64_t most_counts = 1 << 28;
  if (std::int64_t{vertices} * colors <= most_counts) return colors;
  throw InputError(fmt::format(
      "{} vertices times {} colours is above the limit of {} for moves; --engine ga makes none",
      vertices, colors, most_counts));
}

}  // namespace

ConflictTable::ConflictTable(const Graph& graph, const Partition& partition)
    : graph_(&graph),
      color_count_(within_limit(graph.size(), partition.count)),
      stride_(Graph::padded(color_count_)),
      // An odd number of cache lines, or a vertex's counts would all compete for one set.
      color_stride_(Graph::padded(graph.size()) | Graph::padding),
      colors_(color_stride_),
      by_vertex_(graph.size() * stride_),
      by_color_(graph.is_dense() ? color_count_ * color_stride_ : 0),
      conflicted_(graph.size()),
      place_(graph.size(), unlisted) {
  std::ranges::copy(partition.colors, colors_.begin());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (graph.is_dense()) {
      add_neighbours({graph.row(vertex), Graph::padded(graph.size())},
                     &by_color_[colors_[vertex] * color_stride_]);
    } else {
      for (const Vertex other : graph.neighbours(vertex)) ++row(vertex)[colors_[other]];
    }
  }
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const Hue own = count(vertex, colors_[vertex]);
    conflicts_ += own;
    if (own > 0) enlist(vertex);
  }
  conflicts_ /= 2;
}

void ConflictTable::recolor(Vertex vertex, Hue color) {
  const Hue from = std::exchange(colors_[vertex], color);
  if (from == color) return;
  const Hue met = count(vertex, color);
  conflicts_ += met - count(vertex, from);
  if (graph_->is_dense()) {
    shift_in_dense(vertex, from, color);
  } else {
    shift_in_sparse(vertex, from, color);
  }
  if (met > 0 && place_[vertex] == unlisted) enlist(vertex);
  if (met == 0 && place_[vertex] != unlisted) unlist(vertex);
}

void ConflictTable::shift_in_dense(Vertex vertex, Hue from, Hue to) {
  const std::uint8_t* const adjacent = graph_->row(vertex);
  neighbours_.clear();
  shift_neighbours({adjacent, Graph::padded(graph_->size())}, &by_color_[from * color_stride_],
                   &by_color_[to * color_stride_], colors_.data(), from, to, neighbours_);
  shift_rows(by_vertex_.data(), stride_, conflicted(), adjacent, from, to);
  for (const Vertex other : neighbours_) {
    const Hue own = count(other, colors_[other]);
    if (own == 0) unlist(other);
    if (own > 0 && place_[other] == unlisted) enlist(other);
  }
}

void ConflictTable::shift_in_sparse(Vertex vertex, Hue from, Hue to) {
  for (const Vertex other : graph_->neighbours(vertex)) {
    Hue* const counts = row(other);
    const Hue left = --counts[from];
    const Hue joined = ++counts[to];
    if (colors_[other] == from && left == 0) unlist(other);
    if (colors_[other] == to && joined == 1) enlist(other);
  }
}

void ConflictTable::enlist(Vertex vertex) {
  place_[vertex] = static_cast<std::int32_t>(listed_);
  conflicted_[listed_++] = vertex;
  if (!graph_->is_dense()) return;
  const Hue* column = &by_color_[vertex];
  Hue* const counts = row(vertex);
  const std::size_t colors = color_count_;
#pragma GCC unroll 4
  for (std::size_t color = 0; color < colors; ++color)
    counts[color] = column[color * color_stride_];
}

void ConflictTable::unlist(Vertex vertex) {
  const Vertex last = conflicted_[--listed_];
  conflicted_[place_[last] = place_[vertex]] = last;
  place_[vertex] = unlisted;
}

std::size_t ConflictTable::shortlist(int low, int high) {
  const std::size_t most = listed_ * (stride_ / 64 + 1);
  if (queue_.size() <= most) queue_.resize(2 * most + 1);
  return find_choices({by_vertex_.data(), stride_, colors_.data(), color_count_}, scanned(), low,
                      high, queue_.data());
}

void ConflictTable::serialize(Archive& archive) {
  std::vector<Vertex> list(conflicted().begin(), conflicted().end());
  archive(list);
  for (std::int32_t place = 0; const Vertex vertex : list)
    conflicted_[place_[vertex] = place++] = vertex;
}

}  // namespace strider
