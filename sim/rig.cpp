#include "sim/rig.hpp"

#include <algorithm>
#include <cmath>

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

/// A leg, from its foot to the body.
struct Leg {
  b2Vec2 span;
  b2Vec2 direction;
  float inverse_length;  ///< 1/m
  float turning;         ///< rad/s
  float stretching;      ///< m/s

  Leg(const b2Body& body, const b2Body& foot) {
    span = body.GetPosition() - foot.GetPosition();
    const b2Vec2 velocity = body.GetLinearVelocity() - foot.GetLinearVelocity();
    inverse_length = 1 / std::max(span.Length(), b2_linearSlop);
    direction = inverse_length * span;
    turning = b2Cross(direction, velocity) * inverse_length;
    stretching = b2Dot(direction, velocity);
  }

  [[nodiscard]] b2Vec2 force(float push, float torque) const {
    return push * direction + torque * inverse_length * direction.Skew();
  }
};

}  // namespace

Rig::Rig(const Physics& physics, const Start& start)
    : physics_(physics),
      substep_seconds_(narrow(1.0 / (physics.control_rate * physics.substeps))),
      terrain_(physics, start.number),
      world_({0, narrow(-physics.gravity)}),
      ground_(world_, terrain_, start.ground_friction) {
  [[maybe_unused]] static const bool contacts_ready = make_first_contact();
  world_.SetAllowSleeping(false);
  world_.SetContinuousPhysics(false);

  const float foot_x = narrow(physics.leg_length * std::sin(start.half_angle));
  const double foot_y = physics.foot_radius + physics.start_clearance;
  const double body_y = foot_y + physics.leg_length * std::cos(start.half_angle);
  nodes_[0] = add_node({0, narrow(body_y)}, start.body_mass);
  nodes_[0]->SetLinearVelocity({narrow(start.body_velocity), 0});
  nodes_[1] = add_leg({foot_x, narrow(foot_y)}, start);
  nodes_[2] = add_leg({-foot_x, narrow(foot_y)}, start);
  follow();
}

b2Body* Rig::add_node(b2Vec2 position, double mass) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.fixedRotation = true;
  definition.position = position;
  b2Body* node = world_.CreateBody(&definition);
  const b2MassData point_mass{narrow(mass), {0, 0}, 0};
  node->SetMassData(&point_mass);
  return node;
}

b2Body* Rig::add_leg(b2Vec2 foot_position, const Start& start) {
  b2Body* foot = add_node(foot_position, physics_.foot_mass);
  b2CircleShape shape;
  shape.m_radius = narrow(physics_.foot_radius);
  b2FixtureDef fixture;  // its density of 0 leaves the mass as it was set
  fixture.shape = &shape;
  fixture.friction = narrow(physics_.foot_friction);
  fixture.filter.groupIndex = -1;  // feet pass through each other
  foot->CreateFixture(&fixture);

  b2DistanceJointDef leg;  // its Initialize() would make a rigid rod
  leg.bodyA = foot;
  leg.bodyB = nodes_[0];
  leg.length = narrow(physics_.leg_length);
  leg.minLength = narrow(physics_.leg_min);
  leg.maxLength = narrow(physics_.leg_max);
  leg.stiffness = narrow(physics_.leg_stiffness);
  leg.damping = narrow(start.leg_damping);
  world_.CreateJoint(&leg);
  return foot;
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
  const double reach = physics_.leg_max + physics_.foot_radius +
                       2 * std::abs(nodes_[0]->GetLinearVelocity().x) / physics_.control_rate + 0.5;
  ground_.cover(x - reach, x + reach, origin_);
}

Rig::Forces Rig::forces(const Outputs& outputs) {
  const Leg first(*nodes_[0], *nodes_[1]);
  const Leg second(*nodes_[0], *nodes_[2]);
  const float across = b2Cross(second.span, first.span);
  const float along = b2Dot(second.span, first.span);
  // atan is much the quicker, and enough while the legs are under a right angle apart.
  const float angle = along > 0 ? std::atan(across / along) : std::atan2(across, along);
  const float opening = first.turning - second.turning;
  const float torque =
      narrow(std::clamp(physics_.hip_stiffness * (physics_.hip_range * outputs[0] - angle) -
                            physics_.hip_damping * opening,
                        -physics_.hip_torque, physics_.hip_torque));
  const float first_push = narrow(physics_.push_force * outputs[1]);
  const float second_push = narrow(physics_.push_force * outputs[2]);

  const auto positive = [](float power) { return power + std::abs(power); };  // twice it
  energy_ += (positive(torque * opening) + positive(first_push * first.stretching) +
              positive(second_push * second.stretching)) *
             substep_seconds_ / 2;
  return {first.force(first_push, torque), second.force(second_push, -torque)};
}

void Rig::substep(const Forces& forces) {
  nodes_[0]->ApplyForceToCenter(forces[0] + forces[1], false);
  nodes_[1]->ApplyForceToCenter(-forces[0], false);
  nodes_[2]->ApplyForceToCenter(-forces[1], false);
  world_.Step(substep_seconds_, physics_.velocity_iterations, physics_.position_iterations);
}

Sensors Rig::sensors() const {
  double moment = 0;
  double mass = 0;
  for (int i = 0; i < walker_nodes; ++i) {
    moment += nodes_[i]->GetMass() * position(i).x;
    mass += nodes_[i]->GetMass();
  }
  const double centre = moment / mass;
  const double ground = terrain_.height(centre);
  Sensors sensors;
  for (int i = 0; i < walker_nodes; ++i) {
    sensors[i] = position(i).x - centre;
    sensors[walker_nodes + i] = position(i).y - ground;
    sensors[2 * walker_nodes + i] = nodes_[i]->GetLinearVelocity().x;
    sensors[3 * walker_nodes + i] = nodes_[i]->GetLinearVelocity().y;
  }
  return sensors;
}

bool Rig::touches_ground(int foot_node) const {
  for (const b2ContactEdge* edge = nodes_[foot_node]->GetContactList(); edge; edge = edge->next) {
    if (edge->contact->IsTouching()) return true;
  }
  return false;
}

}  // namespace strider
