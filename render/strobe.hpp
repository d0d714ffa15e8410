#pragma once

#include <optional>

#include "render/race_scene.hpp"

namespace strider {

/// A part of an episode, in seconds. What is not set is chosen to suit the picture.
struct Excerpt {
  std::optional<double> begin;
  std::optional<double> length;
};

/// The gait in one picture: each runner at equal steps of time, in a row of its own. By default
/// it shows the end of the episode, where a gait is steady or a fall is seen.
Scene strobe_scene(const Race& race, int width, int height, const Excerpt& excerpt = {});

}  // namespace strider
