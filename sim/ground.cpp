#include "sim/ground.hpp"

#include <array>

namespace strider {

void Ground::cover(double left, double right, Vector2 origin) {
  if (left >= left_ && right <= right_) return;
  const std::int64_t first = terrain_.index_at(left);
  const std::int64_t last = terrain_.index_at(right);
  const auto end = [&] { return first_ + std::ssize(tiles_); };
  // One spare tile on each side saves rebuilding when the walker sways.
  for (; !tiles_.empty() && first_ < first - 1; ++first_) {
    world_.DestroyBody(tiles_.front());
    tiles_.pop_front();
  }
  while (!tiles_.empty() && end() > last + 2) {
    world_.DestroyBody(tiles_.back());
    tiles_.pop_back();
  }
  if (tiles_.empty()) first_ = first;
  while (first_ > first) tiles_.push_front(build(--first_, origin));
  while (end() <= last) tiles_.push_back(build(end(), origin));
  left_ = terrain_.tile(first_).left.x;
  right_ = terrain_.tile(end() - 1).right.x;
}

/// A thick polygon, because fast feet tunnel through edge shapes.
b2Body* Ground::build(std::int64_t index, Vector2 origin) {
  constexpr float thickness = 10;
  const auto [left, right] = terrain_.tile(index);
  const auto half_width = static_cast<float>((right.x - left.x) / 2);
  const auto half_rise = static_cast<float>((right.y - left.y) / 2);
  b2BodyDef definition;
  // A polygon has a skin of b2_polygonRadius; sinking it puts the surface where the terrain is.
  definition.position.Set(static_cast<float>((left.x + right.x) / 2 - origin.x),
                          static_cast<float>((left.y + right.y) / 2 - origin.y) - b2_polygonRadius);
  b2Body* body = world_.CreateBody(&definition);
  if (half_width == 0) return body;  // a wall, which is the side of the higher tile beside it

  const std::array corners{b2Vec2(-half_width, -half_rise), b2Vec2(half_width, half_rise),
                           b2Vec2(half_width, half_rise - thickness),
                           b2Vec2(-half_width, -half_rise - thickness)};
  b2PolygonShape shape;
  shape.Set(corners.data(), corners.size());
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.friction = friction_;
  body->CreateFixture(&fixture);
  return body;
}

}  // namespace strider
