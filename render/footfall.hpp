#pragma once

#include "gp/picture/scene.hpp"
#include "render/race.hpp"

namespace strider {

/// When each foot touches the ground and when both are in the air, as bars along the first
/// `seconds` of the episode, with the share of that time.
Scene footfall_scene(const Runner& runner, double seconds, int width);

}  // namespace strider
