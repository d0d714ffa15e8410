#include "sim/physics.hpp"

namespace strider {

Physics Physics::read(Options& options, const Physics& base) {
  Physics p = base;
  const auto real = [&](const char* key, double& value, Range<double> range, const char* help) {
    value = options.real(key, value, range, help);
  };
  const auto whole = [&](const char* key, int& value, Range<std::int64_t> range, const char* help) {
    value = options.integer(key, value, range, help);
  };
  p.objective = options.choice("objective", p.objective, {"distance", "efficiency", "walking"},
                               "metres, metres per kJ, or metres with a foot always down");
  real("seconds", p.seconds, {0.1, 3600}, "length of an episode, s");
  real("fall_height", p.fall_height, {0, 5}, "a body lower than this has fallen, m");
  real("variation", p.variation, {0, 4}, "how much the starts differ; 0 makes them all alike");
  real("start_angle", p.start_angle, {0, 1},
       "each leg's angle from the vertical at the start, rad");
  real("start_clearance", p.start_clearance, {0, 10}, "the feet's height at the start, m");

  p.terrain =
      options.choice("terrain", p.terrain, {"flat", "slope", "rough", "steps"}, "the ground");
  real("slope", p.slope, {-1, 1}, "of the slope terrain: rise over run");
  real("roughness", p.roughness, {0, 0.5},
       "of the rough terrain: its greatest height and depth, m");
  whole("terrain_seed", p.terrain_seed, {0, 1'000'000'000},
        "with the start, picks the rough ground");
  real("step_height", p.step_height, {-1, 1}, "of the steps terrain, m; negative goes down");
  real("step_length", p.step_length, {0.5, 100}, "of the steps terrain, m");
  real("ground_friction", p.ground_friction, {0, 10},
       "mixed with the foot's as their geometric mean");
  real("gravity", p.gravity, {0, 100}, "m/s^2");

  real("body_mass", p.body_mass, {0.1, 1000}, "kg");
  real("foot_mass", p.foot_mass, {0.05, 100}, "kg");
  real("foot_radius", p.foot_radius, {0.02, 0.5}, "m");
  real("foot_friction", p.foot_friction, {0, 10}, "see ground_friction");
  real("leg_length", p.leg_length, {0.1, 5}, "at rest, m");
  real("leg_min", p.leg_min, {0.05, 5}, "shortest length of a leg, m");
  real("leg_max", p.leg_max, {0.1, 10}, "greatest length of a leg, m");
  if (p.leg_min > p.leg_length || p.leg_length > p.leg_max) {
    options.refuse("leg_length", "must lie between leg_min and leg_max");
  }
  real("leg_stiffness", p.leg_stiffness, {1, 1e5}, "N/m");
  real("leg_damping", p.leg_damping, {0, 1e4}, "N s/m");
  real("push_force", p.push_force, {0, 1e4}, "of a leg at full output, N");
  real("hip_range", p.hip_range, {0, 3}, "the angle between the legs at full output, rad");
  real("hip_stiffness", p.hip_stiffness, {0, 1e4}, "N m/rad");
  real("hip_damping", p.hip_damping, {0, 1e3}, "N m s/rad");
  real("hip_torque", p.hip_torque, {0, 1e3}, "the hip's greatest torque, N m");

  whole("control_rate", p.control_rate, {10, 1000}, "runs of the programs in a second");
  whole("substeps", p.substeps, {1, 100}, "Box2D steps in a control step");
  whole("velocity_iterations", p.velocity_iterations, {1, 100}, "of Box2D's solver");
  whole("position_iterations", p.position_iterations, {1, 100}, "of Box2D's solver");
  return p;
}

std::vector<std::pair<std::string, std::string>> Physics::changes() const {
  Options own;
  Options standard;
  read(own, *this);
  read(standard);
  std::vector<std::pair<std::string, std::string>> changed;
  for (std::size_t i = 0; i < own.declared().size(); ++i) {
    const Option& option = own.declared()[i];
    if (option.value != standard.declared()[i].value)
      changed.emplace_back(option.key, to_text(option.value));
  }
  return changed;
}

}  // namespace strider
