#pragma once

#include <string>
#include <vector>

#include "gp/picture/scene.hpp"
#include "sim/episode.hpp"

namespace strider {

/// One line of a walker's programs, as they run: a term of a sum, or a part of a condition.
struct ListingLine {
  enum class Kind : std::uint8_t { heading, number, truth, bare };

  std::string text;
  Kind kind = Kind::number;
  int indent = 0;
  double value = 0;      ///< of a heading, before it is clamped
  bool is_taken = true;  ///< false on a branch that is not
};

/// The programs as formulas, with their values on a frame's sensors. It ends early if they are very
/// long.
std::vector<ListingLine> listing_of(const Forest& programs, const Body& body, const Frame& frame);

/// In as many columns as it needs and the area has room for.
void draw_listing(Scene& scene, const Clip& area, std::span<const ListingLine> lines);

}  // namespace strider
