#include "sim/rig.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace strider {
namespace {

/// Box2D fills a static table at its first contact, without a lock, so one thread makes one first.
bool make_first_contact() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  b2CircleShape shape;
  shape.m_radius = 1;
  for (int i = 0; i < 2; ++i) world.CreateBody(&definition)->CreateFixture(&shape, 1);
  world.SetContinuousPhysics(false);
  world.Step(1, 1, 1);
  return true;
}

float narrow(double value) { return static_cast<float>(value); }

}  // namespace

Rig::Rig(const Physics& physics, const Start& start)
    : physics_(physics),
      body_(physics.body ? *physics.body : physics.standard_body(start.half_angle)),
      substep_seconds_(narrow(1.0 / (physics.control_rate * physics.substeps))),
      terrain_(physics, start.number),
      world_({0, narrow(-physics.gravity)}),
      ground_(world_, terrain_, start.ground_friction),
      forces_(body_.sticks.size()) {
  [[maybe_unused]] static const bool contacts_ready = make_first_contact();
  world_.SetAllowSleeping(false);
  world_.SetContinuousPhysics(false);

  const std::vector<double> reaches = body_.reaches();
  origin_.y = -no_cost;
  for (std::size_t i = 0; const BodyNode& node : body_.nodes) {
    const Vector2 at{node.at.x - body_.nodes[0].at.x + start.shifts[i], node.at.y};
    nodes_.push_back(add_node(node, at, i == 0 ? start.body_mass : node.mass));
    origin_.y = std::max(origin_.y, terrain_.height(at.x));  // so that no node starts underground
    reach_ = std::max(reach_, reaches[i++] + node.radius);
  }
  nodes_[0]->SetLinearVelocity({narrow(start.body_velocity), 0});
  for (const Stick& stick : body_.sticks) add_stick(stick, start);
  for (const Hinge& hinge : body_.hinges) add_hinge(hinge);
  if (physics.objective == Goal::carry) add_load();
  follow();
}

b2Body* Rig::add_node(const BodyNode& node, Vector2 position, double mass) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.fixedRotation = true;
  definition.position.Set(narrow(position.x), narrow(position.y));
  b2Body* point = world_.CreateBody(&definition);
  const b2MassData point_mass{narrow(mass), {0, 0}, 0};
  point->SetMassData(&point_mass);
  if (node.radius == 0) return point;
  b2CircleShape shape;
  shape.m_radius = narrow(node.radius);
  b2FixtureDef fixture;  // its density of 0 leaves the mass as it was set
  fixture.shape = &shape;
  fixture.friction = narrow(node.friction);
  fixture.filter.groupIndex = -1;  // nodes pass through each other
  point->CreateFixture(&fixture);
  return point;
}

void Rig::add_stick(const Stick& stick, const Start& start) {
  const double length = body_.length(stick);
  b2DistanceJointDef joint;
  joint.bodyA = nodes_[stick.ends[0]];
  joint.bodyB = nodes_[stick.ends[1]];
  joint.length = joint.minLength = joint.maxLength = narrow(length);
  if (!stick.rigid) {
    joint.minLength = narrow(length * stick.shortest);
    joint.maxLength = narrow(length * stick.longest);
    joint.stiffness = narrow(stick.stiffness);
    joint.damping = narrow(stick.damping * start.damping_factor);
  }
  world_.CreateJoint(&joint);
  struts_.push_back({joint.bodyA, joint.bodyB});
}

void Rig::add_hinge(const Hinge& hinge) {
  const auto strut_to = [&](int arm) {
    return &struts_[body_.stick_between(hinge.at, arm).value()];
  };
  const std::array arms{strut_to(hinge.arms[0]), strut_to(hinge.arms[1])};
  const bool point_alike = arms[0]->first == arms[1]->first || arms[0]->second == arms[1]->second;
  motors_.push_back({&hinge, arms, point_alike ? 1.0F : -1.0F,
                     std::remainder(body_.rest_angle(hinge), 2 * std::numbers::pi)});
}

void Rig::add_load() {
  constexpr std::uint16_t cargo = 2;  // a category that meets only itself
  b2PolygonShape shape;
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.friction = 1;
  fixture.filter.categoryBits = fixture.filter.maskBits = cargo;
  // The tray reaches down to its node, so that a crate that lands hard cannot pass through it.
  const float half_height = narrow(Load::tray_height / 2);
  shape.SetAsBox(narrow(Load::tray_width / 2), half_height, {0, half_height}, 0);
  nodes_[0]->CreateFixture(&fixture);

  const float half_side = narrow(Load::side / 2);
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position =
      nodes_[0]->GetPosition() + b2Vec2(0, 2 * half_height + half_side + 2 * b2_polygonRadius);
  definition.linearVelocity = nodes_[0]->GetLinearVelocity();
  load_ = world_.CreateBody(&definition);
  shape.SetAsBox(half_side, half_side);
  fixture.density = narrow(physics_.load_mass / (Load::side * Load::side));
  load_->CreateFixture(&fixture);
}

void Rig::follow() {
  constexpr float farthest = 256;  // m; floats are 0.03 mm apart there
  const b2Vec2 local = nodes_[0]->GetPosition();
  if (std::abs(local.x) > farthest || std::abs(local.y) > farthest) {
    const b2Vec2 shift(std::round(local.x), std::round(local.y));
    world_.ShiftOrigin(shift);
    origin_ = {origin_.x + shift.x, origin_.y + shift.y};
  }
  const double x = position(0).x;
  const double reach =
      reach_ + 2 * std::abs(nodes_[0]->GetLinearVelocity().x) / physics_.control_rate + 0.5;
  ground_.cover(x - reach, x + reach, origin_);
}

void Rig::Strut::measure() {
  span = second->GetPosition() - first->GetPosition();
  const b2Vec2 velocity = second->GetLinearVelocity() - first->GetLinearVelocity();
  inverse_length = 1 / std::max(span.Length(), b2_linearSlop);
  direction = inverse_length * span;
  turning = b2Cross(direction, velocity) * inverse_length;
  stretching = b2Dot(direction, velocity);
  torque = 0;
}

std::span<const b2Vec2> Rig::forces(std::span<const double> outputs) {
  constexpr double half_turn = std::numbers::pi_v<float>;  // the most that atan2 gives
  const auto positive = [](float power) { return power + std::abs(power); };  // twice it
  const double* output = outputs.data();
  float power = 0;
  for (Strut& strut : struts_) strut.measure();
  for (const auto& [hinge, arms, orientation, rest] : motors_) {
    const float across = orientation * b2Cross(arms[1]->span, arms[0]->span);
    const float along = orientation * b2Dot(arms[1]->span, arms[0]->span);
    // atan is much the quicker, and enough while the arms are under a right angle apart.
    double angle = (along > 0 ? std::atan(across / along) : std::atan2(across, along)) - rest;
    if (std::abs(angle) > half_turn) angle -= std::copysign(2 * std::numbers::pi, angle);
    const float opening = arms[0]->turning - arms[1]->turning;
    const float torque = narrow(
        std::clamp(hinge->stiffness * (hinge->range * *output++ - angle) - hinge->damping * opening,
                   -hinge->torque, hinge->torque));
    arms[0]->torque += torque;
    arms[1]->torque -= torque;
    power += positive(torque * opening);
  }
  for (std::size_t i = 0; const Strut& strut : struts_) {
    const Stick& stick = body_.sticks[i];
    const float push = stick.has_program() ? narrow(stick.push * *output++) : 0;
    power += positive(push * strut.stretching);
    forces_[i++] =
        push * strut.direction + strut.torque * strut.inverse_length * strut.direction.Skew();
  }
  energy_ += power * substep_seconds_ / 2;
  return forces_;
}

void Rig::substep(std::span<const b2Vec2> forces) {
  for (std::size_t i = 0; const Strut& strut : struts_) {
    strut.second->ApplyForceToCenter(forces[i], false);
    strut.first->ApplyForceToCenter(-forces[i++], false);
  }
  world_.Step(substep_seconds_, physics_.velocity_iterations, physics_.position_iterations);
}

}  // namespace strider
