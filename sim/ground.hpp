#pragma once

#include <box2d/box2d.h>

#include <deque>

#include "sim/terrain.hpp"

namespace strider {

/// The terrain in Box2D. Only the tiles near the walker exist, so a long episode is no slower.
class Ground {
 public:
  Ground(b2World& world, const Terrain& terrain, double friction)
      : world_(world), terrain_(terrain), friction_(static_cast<float>(friction)) {}

  /// Makes sure of the tiles from `left` to `right`, and drops those far from there.
  /// `origin` is where Box2D's own origin lies.
  void cover(double left, double right, Vector2 origin);

 private:
  b2Body* build(std::int64_t index, Vector2 origin);

  b2World& world_;
  const Terrain& terrain_;
  float friction_;
  std::deque<b2Body*> tiles_;
  std::int64_t first_ = 0;  ///< the index of tiles_.front()
  double left_ = 0;         ///< the span that tiles_ covers
  double right_ = 0;
};

}  // namespace strider
