#pragma once

#include "gp/picture/scene.hpp"
#include "sim/terrain.hpp"

namespace strider {

/// How the world appears in one rectangle of a picture.
struct Camera {
  Clip area;
  Vector2 focus;     ///< a point of the world ...
  Point anchor;      ///< ... and where it appears
  double scale = 1;  ///< pixels to the metre

  [[nodiscard]] Point operator()(Vector2 point) const {
    return {anchor.x + scale * (point.x - focus.x), anchor.y - scale * (point.y - focus.y)};
  }

  /// The world's x at the edges of the area.
  [[nodiscard]] double left() const { return focus.x + (area.corner.x - anchor.x) / scale; }
  [[nodiscard]] double right() const { return left() + area.width / scale; }
};

}  // namespace strider
