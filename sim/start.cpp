#include "sim/start.hpp"

#include "gp/core/random.hpp"

namespace strider {

std::uint64_t start_number(Purpose purpose, std::uint64_t index) {
  if (purpose == Purpose::scoring) return 1 + index;
  if (purpose == Purpose::validation) return 1 + starts_per_set + index;
  return index == 0 ? 0 : 2 * starts_per_set + index;
}

Start Start::numbered(std::uint64_t number, const Physics& physics) {
  Rng rng(number);
  const auto within = [&](double spread) {
    return number == 0 ? 0 : physics.variation * spread * rng.uniform(-1, 1);
  };
  // Friction, mass and damping vary in proportion, so they stay positive under any settings.
  const double mass = physics.body ? physics.body->nodes[0].mass : physics.body_mass;
  Start start{.number = number,
              .half_angle = physics.start_angle + within(0.05),
              .body_velocity = within(0.1),
              .ground_friction = physics.ground_friction * (1 + within(0.2)),
              .body_mass = mass * (1 + within(0.05)),
              .damping_factor = 1 + within(0.2),
              .shifts = std::vector<double>(physics.body ? physics.body->nodes.size() : 3)};
  for (std::size_t i = 1; physics.body && i < start.shifts.size(); ++i)
    start.shifts[i] = within(0.025);
  return start;
}

}  // namespace strider
