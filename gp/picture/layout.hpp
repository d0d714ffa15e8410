#pragma once

#include <functional>
#include <span>

#include "gp/picture/scene.hpp"

namespace strider {

/// Points in the plane that lie about as far apart as distance(i, j), which must be above zero.
/// It takes quadratic time and memory.
std::vector<Point> lay_out(int count, const std::function<double(int, int)>& distance);

/// An empty scene whose longer side has at most `pixels`. The points are moved and scaled to fill
/// it, but for a margin.
Scene frame(std::span<Point> points, int pixels);

}  // namespace strider
