#pragma once

#include "render/race_scene.hpp"

namespace strider {

/// The gait in one picture: each runner at equal steps of time, in a row of its own. By default
/// it shows the end of the episode, where a gait is steady or a fall is seen.
Scene strobe_scene(const Race& race, int width, int height, const Excerpt& excerpt = {});

/// The same in a part of a picture, from its left edge to its right.
void draw_strobe(Scene& scene, Clip area, const Race& race, const Excerpt& excerpt);

}  // namespace strider
