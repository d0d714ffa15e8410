#pragma once

#include <cstdint>

#include "gp/search/trial.hpp"
#include "sim/physics.hpp"

namespace strider {

/// The scoring starts are numbered 1 to this, and the validation starts take the next as many.
/// Start 0 and all higher numbers are for training.
inline constexpr std::uint64_t starts_per_set = 1'000'000;

/// The number of the start that is case `index` of a set.
std::uint64_t start_number(Purpose purpose, std::uint64_t index);

/// What differs from one episode to the next.
struct Start {
  std::uint64_t number = 0;
  double half_angle = 0;     ///< between the standard walker's legs, rad
  double body_velocity = 0;  ///< m/s, horizontal
  double ground_friction = 0;
  double body_mass = 0;        ///< of node 0, kg
  double damping_factor = 1;   ///< of all the sticks
  std::vector<double> shifts;  ///< of each node along x, in any other body, m

  /// Start 0 has the settings' own values. Every other one draws from its number alone.
  static Start numbered(std::uint64_t number, const Physics& physics);
};

}  // namespace strider
