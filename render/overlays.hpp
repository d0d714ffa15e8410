#pragma once

#include <string>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

/// Short messages, one under the other at the top.
void draw_notices(Scene& scene, const std::vector<std::string>& notices);

/// An error message in full, on a red band across the top.
void draw_trouble(Scene& scene, const std::string& message);

/// The keys, and what the marks on the walker mean.
void draw_help(Scene& scene);

}  // namespace strider
