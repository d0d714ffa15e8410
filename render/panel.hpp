#pragma once

#include "render/race_scene.hpp"

namespace strider {

/// The strip at the bottom of the picture.
Clip panel_area(const View& view);

/// The timeline, and the time, distance, speed and outputs of the runner in focus.
void draw_panel(Scene& scene, const Race& race, const View& view);

}  // namespace strider
