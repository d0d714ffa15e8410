#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

/// The text, with its end cut off if it would be wider than `width`.
Text shortened(Text text, double width);

/// A dot and a name for each colour, in a row that begins at `start`.
void draw_legend(Scene& scene, Point start,
                 const std::vector<std::pair<std::string, Color>>& entries);

}  // namespace strider
