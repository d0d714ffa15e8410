#pragma once

#include <box2d/box2d.h>

#include <array>

#include "sim/ground.hpp"
#include "sim/language.hpp"
#include "sim/start.hpp"

namespace strider {

/// The walker's body on its ground, in a Box2D world of its own. A reused world would keep warm
/// starts and proxy order, and scores would stop repeating.
class Rig {
 public:
  /// The force of each leg on the body, in N. Its foot gets the opposite.
  using Forces = std::array<b2Vec2, 2>;

  /// `physics` must outlive the rig.
  Rig(const Physics& physics, const Start& start);

  /// Call before each control step: lays the ground ahead, and keeps Box2D's origin near.
  void follow();

  /// Forces must be worked out afresh for every sub-step: held ones make torque from nothing.
  Forces forces(const Outputs& outputs);
  void substep(const Forces& forces);

  [[nodiscard]] Vector2 position(int node) const {
    const b2Vec2& local = nodes_[node]->GetPosition();
    return {origin_.x + local.x, origin_.y + local.y};
  }
  [[nodiscard]] Sensors sensors() const;
  [[nodiscard]] bool touches_ground(int foot_node) const;
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }

  /// The positive work that the legs and the hip have done, in J.
  [[nodiscard]] double energy() const { return energy_; }

  [[nodiscard]] b2World& world() { return world_; }
  [[nodiscard]] b2Body& node(int index) { return *nodes_[index]; }

 private:
  b2Body* add_node(b2Vec2 position, double mass);
  b2Body* add_leg(b2Vec2 foot_position, const Start& start);

  const Physics& physics_;
  float substep_seconds_;
  Terrain terrain_;
  b2World world_;
  Ground ground_;
  std::array<b2Body*, walker_nodes> nodes_{};
  Vector2 origin_;
  double energy_ = 0;
};

}  // namespace strider
