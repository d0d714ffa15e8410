#include "sim/sensor_samples.hpp"

#include <algorithm>

#include "sim/body_mirror.hpp"
#include "sim/episode.hpp"
#include "sim/start.hpp"

namespace strider {

Samples recorded_sensors(const Forest& programs, const Physics& physics) {
  constexpr std::size_t wanted = 400;
  constexpr int starts = 3;
  Physics brief = physics;
  brief.seconds = std::min(physics.seconds, 20.0);
  const Code code = compile_walker(programs, physics);
  Samples samples;
  const auto keep = [&](const Frame& frame) {
    samples.push_back(frame.sensors);
    return true;
  };
  for (int index = 1; index <= starts; ++index)
    run_episode(code, brief, start_number(Purpose::training, index), keep, 0, true);
  // At random, since every nth step could fall in with the gait's rhythm.
  Rng(1).shuffle(samples);
  samples.resize(std::min(samples.size(), wanted));
  return samples;
}

double standing_height(const Physics& physics, std::size_t node) {
  if (!physics.body) return (node == 0 ? 1 : 0.3) * physics.leg_length;
  const BodyNode& drawn = physics.body->nodes[node];
  return drawn.at.y + (drawn.vital ? 0 : 0.2 * physics.body->scale());
}

Samples typical_sensors(const Physics& physics) {
  const Body body = physics.anatomy();
  const SensorLayout at(body);
  const std::vector<int> twins = twins_of(body);
  const double scale = physics.body ? body.scale() : physics.leg_length;
  double moment = 0;
  for (const BodyNode& node : body.nodes) moment += node.mass * node.at.x;
  struct Normal {
    double mean;
    double deviation;
  };
  std::vector<Normal> spread(at.count, {0, 0.7});
  for (int i = 0; i < at.nodes; ++i) {
    const bool is_trunk = body.nodes[i].vital;
    const double x = (body.nodes[i].at.x + body.nodes[twins[i]].at.x) / 2 - moment / body.mass();
    spread[i] = {x, (is_trunk ? 0.1 : 0.5) * scale};
    spread[at.nodes + i] = {standing_height(physics, i), (is_trunk ? 0.5 : 0.4) * scale};
    spread[2 * at.nodes + i] = {3, 4};
    spread[3 * at.nodes + i] = {0, is_trunk ? 3.0 : 5.0};
    spread[at.contact + i] = {0.3, 0.5};
  }
  std::fill_n(spread.begin() + at.ground, SensorLayout::stretches, Normal{0, 0.3});
  std::array rngs{Rng(1), Rng(2)};  // further sensors leave the lecture's as they are
  Samples samples(100);
  for (std::vector<double>& sample : samples) {
    for (const auto [mean, deviation] : spread)
      sample.push_back(mean + deviation * rngs[std::ssize(sample) < at.contact ? 0 : 1].normal());
  }
  return samples;
}

}  // namespace strider
