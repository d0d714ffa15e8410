#pragma once

#include "gp/picture/scene.hpp"
#include "render/race.hpp"

namespace strider {

/// What a picture of a race shows. It depends on nothing else, so any moment can be drawn at once.
struct View {
  int width = 960;
  int height = 400;
  double time = 0;  ///< s
  double zoom = 1;
  std::size_t focus = 0;  ///< the runner whose figures the panel shows
};

/// One lane for each runner, over the panel. For the window, videos and the report alike.
Scene race_scene(const Race& race, const View& view);

/// The colour of a runner's body and name.
Color runner_color(const Race& race, std::size_t index);

}  // namespace strider
