#pragma once

#include "sim/vector2.hpp"

namespace strider {

/// The crate of `objective=carry`. It lies loose on a level tray above node 0. Lengths are in m.
struct Load {
  static constexpr double side = 0.3;
  static constexpr double tray_width = 0.8;
  static constexpr double tray_height = 0.25;  ///< of its surface, above the node

  Vector2 centre;
  double angle = 0;  ///< rad
};

}  // namespace strider
