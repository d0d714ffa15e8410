#pragma once

// The loops of a ConflictTable that run in vectors. Rows are padded to Graph::padding.

#include "gp/problems/color/conflict_table.hpp"

namespace strider {

struct CountRows {
  const Hue* counts;  ///< by vertex
  std::size_t stride;
  const Hue* colors;
  Hue color_count;
};

/// For each vertex, writes the other colours that change its conflicts by `low` to `high`, in
/// entries of 64 colours, and leaves out the empty ones. Returns the number of entries.
std::size_t find_choices(const CountRows& rows, std::span<const Vertex> vertices, int low, int high,
                         ConflictTable::Choices* found);

/// In the row of each of `vertices` that is `adjacent`, moves one count between two colours.
void shift_rows(Hue* counts, std::size_t stride, std::span<const Vertex> vertices,
                const std::uint8_t* adjacent, Hue from, Hue to);

/// counts[i] += adjacent[i]
void add_neighbours(std::span<const std::uint8_t> adjacent, Hue* counts);

/// Takes `adjacent` from one row and adds it to another. Lists the neighbours that have either
/// colour.
void shift_neighbours(std::span<const std::uint8_t> adjacent, Hue* from, Hue* to, const Hue* colors,
                      Hue old_color, Hue new_color, std::vector<Vertex>& found);

}  // namespace strider
