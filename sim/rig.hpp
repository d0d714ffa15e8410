#pragma once

#include <box2d/box2d.h>

#include <span>
#include <vector>

#include "sim/ground.hpp"
#include "sim/load.hpp"
#include "sim/start.hpp"

namespace strider {

/// The walker's body on its ground, in a Box2D world of its own. A reused world would keep warm
/// starts and proxy order, and scores would stop repeating.
class Rig {
 public:
  /// `physics` must outlive the rig. Node 0 starts at x = 0.
  Rig(const Physics& physics, const Start& start);

  /// Call before each control step: lays the ground ahead, and keeps Box2D's origin near.
  void follow();

  /// The force of each stick on its second end, in N; the first gets the opposite. Forces must be
  /// worked out afresh for every sub-step: held ones make torque from nothing.
  std::span<const b2Vec2> forces(std::span<const double> outputs);
  void substep(std::span<const b2Vec2> forces);

  [[nodiscard]] Vector2 position(std::size_t node) const { return place_of(*nodes_[node]); }
  [[nodiscard]] Vector2 velocity(std::size_t node) const {
    const b2Vec2& velocity = nodes_[node]->GetLinearVelocity();
    return {velocity.x, velocity.y};
  }
  [[nodiscard]] double mass(std::size_t node) const { return nodes_[node]->GetMass(); }
  [[nodiscard]] bool touches_ground(std::size_t node) const {
    for (const b2ContactEdge* edge = nodes_[node]->GetContactList(); edge; edge = edge->next) {
      if (edge->contact->IsTouching() && edge->other != load_) return true;
    }
    return false;
  }
  [[nodiscard]] std::optional<Load> load() const {
    if (load_ == nullptr) return std::nullopt;
    return Load{place_of(*load_), load_->GetAngle()};
  }
  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }

  /// The positive work that the sticks and the hinges have done, in J.
  [[nodiscard]] double energy() const { return energy_; }

 private:
  /// A stick in the world, from its first end to its second.
  struct Strut {
    b2Body* first;
    b2Body* second;
    b2Vec2 span;
    b2Vec2 direction;
    float inverse_length;  ///< 1/m
    float turning;         ///< rad/s
    float stretching;      ///< m/s
    float torque;          ///< of all the hinges on it, N m

    void measure();
  };

  struct Motor {
    const Hinge* hinge;
    std::array<Strut*, 2> arms;
    float orientation;  ///< -1 if one arm's stick points to the hinge and the other away
    double rest;        ///< rad
  };

  [[nodiscard]] Vector2 place_of(const b2Body& thing) const {
    return {origin_.x + thing.GetPosition().x, origin_.y + thing.GetPosition().y};
  }
  b2Body* add_node(const BodyNode& node, Vector2 position, double mass);
  void add_stick(const Stick& stick, const Start& start);
  void add_hinge(const Hinge& hinge);
  void add_load();

  const Physics& physics_;
  Body body_;
  float substep_seconds_;
  Terrain terrain_;
  b2World world_;
  Ground ground_;
  std::vector<b2Body*> nodes_;
  std::vector<Strut> struts_;
  std::vector<Motor> motors_;
  std::vector<b2Vec2> forces_;
  b2Body* load_ = nullptr;
  double reach_ = 0;  ///< no part gets farther from node 0, m
  Vector2 origin_;
  double energy_ = 0;
};

}  // namespace strider
