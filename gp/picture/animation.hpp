#pragma once

#include <string>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

/// Scenes of one size as JSON, for a web page to play: `width`, `height`, `rate`, `shapes`, and
/// `frames`, each a list of places in `shapes`. A shape has a `kind`, a `color`, perhaps a `text`,
/// and these numbers, in `tenths`:
///   line: width, then x and y of each point         polygon: x and y of each point
///   box: x, y, width, height, rounding              circle: x, y, radius
///   text: left, baseline, size, width, bold, align  clip: x, y, width, height
std::string animation_json(const std::vector<Scene>& frames, int frames_per_second);

}  // namespace strider
