#include "sim/sensors.hpp"

#include <numbers>

namespace strider {

SensorReader::SensorReader(const Rig& rig, const Code& programs, bool reads_all)
    : rig_(rig), at_(rig.body()) {
  std::vector<bool> is_read(at_.count, reads_all);
  const auto note = [&](Code::Register source) {
    if (source < is_read.size()) is_read[source] = true;
  };
  std::ranges::for_each(programs.outputs, note);
  for (const Code::Instruction& step : programs.instructions)
    std::ranges::for_each(std::array{step.a, step.b, step.c}, note);
  for (int input = at_.contact; input < at_.count; ++input) {
    if (is_read[input]) further_.push_back(input);
  }
}

void SensorReader::read(Frame& frame) const {
  const std::size_t nodes = at_.nodes;
  if (frame.positions.empty()) {
    frame.positions.resize(nodes);
    frame.sensors.resize(further_.empty() ? at_.contact : at_.count);
    frame.outputs.resize(at_.programs);
  }
  double moment = 0;
  double mass = 0;
  std::uint64_t contacts = 0;
  for (std::size_t i = 0; i < nodes; ++i) {
    frame.positions[i] = rig_.position(i);
    contacts |= static_cast<std::uint64_t>(rig_.touches_ground(i)) << i;
    moment += rig_.mass(i) * frame.positions[i].x;
    mass += rig_.mass(i);
  }
  frame.contacts = contacts;
  frame.load = rig_.load();
  const Vector2 below{moment / mass, rig_.terrain().level(moment / mass)};
  for (std::size_t i = 0; i < nodes; ++i) {
    frame.sensors[i] = frame.positions[i].x - below.x;
    frame.sensors[nodes + i] = frame.positions[i].y - below.y;
    frame.sensors[2 * nodes + i] = rig_.velocity(i).x;
    frame.sensors[3 * nodes + i] = rig_.velocity(i).y;
  }
  read_further(frame, below);
}

/// `below` is the point of the track under the centre of mass.
void SensorReader::read_further(Frame& frame, Vector2 below) const {
  for (const int input : further_) {
    double& value = frame.sensors[input];
    if (input >= at_.memory) {
      value = frame.outputs[input - at_.memory];
    } else if (input >= at_.clock) {
      const auto [harmonic, is_cosine] = std::div(input - at_.clock, 2);
      const double phase = 2 * std::numbers::pi * (harmonic + 1) * frame.time;
      value = is_cosine == 1 ? std::cos(phase) : std::sin(phase);
    } else if (input >= at_.ground) {
      const double near = below.x + (input - at_.ground);
      value = rig_.terrain().mean_height(near, near + 1) - below.y;
    } else {
      value = frame.contacts[input - at_.contact] ? 1 : 0;
    }
  }
}

}  // namespace strider
