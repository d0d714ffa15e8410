#include "sim/sensor_samples.hpp"

#include <algorithm>

#include "sim/episode.hpp"
#include "sim/start.hpp"

namespace strider {

Samples recorded_sensors(const Forest& programs, const Physics& physics) {
  constexpr std::size_t wanted = 400;
  constexpr int starts = 3;
  Physics brief = physics;
  brief.seconds = std::min(physics.seconds, 20.0);
  const Code code = compile(programs, walker_language());
  Samples samples;
  for (int index = 1; index <= starts; ++index) {
    run_episode(code, brief, start_number(Purpose::training, index), [&](const Frame& frame) {
      samples.emplace_back(frame.sensors.begin(), frame.sensors.end());
      return true;
    });
  }
  // At random, since every nth step could fall in with the gait's rhythm.
  Rng(1).shuffle(samples);
  samples.resize(std::min(samples.size(), wanted));
  return samples;
}

Samples typical_sensors(const Physics& physics) {
  const double leg = physics.leg_length;
  const Sensors middle{0, 0, 0, leg, 0.3 * leg, 0.3 * leg, 3, 3, 3, 0, 0, 0};
  const Sensors spread{0.1 * leg, 0.5 * leg, 0.5 * leg, 0.5 * leg, 0.4 * leg, 0.4 * leg,
                       4,         4,         4,         3,         5,         5};
  Rng rng(1);
  Samples samples(100);
  for (std::vector<double>& sample : samples) {
    for (std::size_t i = 0; i < middle.size(); ++i)
      sample.push_back(middle[i] + spread[i] * rng.normal());
  }
  return samples;
}

}  // namespace strider
