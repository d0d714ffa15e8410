#pragma once

#include <string>

#include "gp/picture/scene.hpp"

namespace strider {

/// A text on a rounded plate.
void draw_badge(Scene& scene, Text text, Color plate);

/// A name in bold with details after it, in the top left corner of an area.
void draw_heading(Scene& scene, const Clip& area, const std::string& name, Color color,
                  const std::string& details, double em);

}  // namespace strider
