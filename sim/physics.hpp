#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "gp/problems/function/formula.hpp"
#include "sim/body.hpp"
#include "sim/profile.hpp"
#include "sim/shared.hpp"

namespace strider {

/// Those after `steps` have to be seen ahead.
enum class TerrainKind : std::uint8_t { flat, slope, rough, steps, hills, hurdles, gaps, profile };

enum class Goal : std::uint8_t {
  distance,    ///< m
  efficiency,  ///< m per kJ
  walking,     ///< m, and the episode ends as a fall when all nodes leave the ground
  jump,        ///< m between the ground and the whole body
  carry,       ///< m, and the episode ends as a fall when the load drops
  formula,     ///< the user's own
};

/// Whether the value of `body` or `terrain` names a file.
inline bool is_path(std::string_view value) { return value.contains('.') || value.contains('/'); }

/// Every setting of the world, the body and the episode, in SI units. The defaults are the
/// standard physics: changing one changes every saved score.
struct Physics {
  double gravity = 9.81;
  int control_rate = 60;
  int substeps = 3;
  int velocity_iterations = 6;
  int position_iterations = 2;

  TerrainKind terrain = TerrainKind::flat;
  double slope = 0.2;
  double roughness = 0.1;
  double step_height = 0.15;
  double step_length = 2;
  double hill_height = 1;
  double hill_length = 10;
  double hurdle_height = 0.4;
  double gap_width = 1.2;
  double obstacle_spacing = 8;
  Shared<Profile> profile;
  int terrain_seed = 1;
  double ground_friction = 1;

  Shared<Body> body;  ///< if not set, the standard walker, which the next settings describe
  double body_mass = 4;
  double foot_mass = 0.5;
  double foot_radius = 0.1;
  double foot_friction = 1;
  double leg_length = 1;
  double leg_min = 0.5;
  double leg_max = 1.2;
  double leg_stiffness = 600;
  double leg_damping = 15;
  double push_force = 200;
  double hip_range = 1.5;
  double hip_stiffness = 60;
  double hip_damping = 4;
  double hip_torque = 30;
  double start_angle = 0.3;
  double start_clearance = 0.005;

  double variation = 1;
  double seconds = 10;
  double fall_height = 0.25;
  Goal objective = Goal::distance;
  Shared<Formula> formula;  ///< of distance, height, energy, time_up and time_in_air
  double load_mass = 1;

  bool operator==(const Physics&) const = default;

  /// Reads the settings that `options` gives, and takes the rest from `base`.
  static Physics read(Options& options, const Physics& base);
  static Physics read(Options& options) { return read(options, {}); }

  /// The settings that are not standard, as option keys and values.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> changes() const;

  /// The body in use, as drawn.
  [[nodiscard]] Body anatomy() const { return body ? *body : standard_body(start_angle); }

  /// The standard walker, with each leg at this angle from the vertical.
  [[nodiscard]] Body standard_body(double half_angle) const;

  /// This world with another body, which must have no fault in it.
  [[nodiscard]] Physics with(Body other) const;

  /// The control steps in an episode.
  [[nodiscard]] int steps() const { return static_cast<int>(std::lround(seconds * control_rate)); }

  /// The unit of the objective.
  [[nodiscard]] std::string unit() const {
    return objective == Goal::formula ? "points" : objective == Goal::efficiency ? "m/kJ" : "m";
  }
};

}  // namespace strider
