#include "sim/episode.hpp"

#include <cmath>

#include "sim/rig.hpp"

namespace strider {
namespace {

void sense_and_decide(const Rig& rig, Machine& machine, Frame& frame) {
  frame.sensors = rig.sensors();
  machine.run(frame.sensors);
  for (int i = 0; i < walker_nodes; ++i) {
    frame.outputs[i] = effective_output(machine.output(i));
    frame.positions[i] = rig.position(i);
  }
  frame.contacts = {rig.touches_ground(1), rig.touches_ground(2)};
}

}  // namespace

double Episode::value(const Physics& physics) const {
  if (physics.objective != Goal::efficiency) return distance;
  // Being alive costs power for the whole episode; otherwise toppling over, for free, would win.
  constexpr double resting_power = 20;  // W
  return 1000 * distance / (energy + resting_power * physics.seconds);
}

Episode run_episode(const Code& programs, const Physics& physics, std::uint64_t start_number,
                    const FrameObserver& observe, int overtime) {
  constexpr double clear_lead = 0.05;  // m; a foot must pass the other by this to count as ahead
  const int end = physics.steps();
  Rig rig(physics, Start::numbered(start_number, physics));
  Machine machine(programs);
  Episode episode;
  bool landed = false;
  double leading_side = 1;
  for (Frame frame;; ++frame.step) {
    frame.time = static_cast<double>(frame.step) / physics.control_rate;
    sense_and_decide(rig, machine, frame);
    const auto& [body, first_foot, second_foot] = frame.positions;
    const bool in_air = !frame.contacts[0] && !frame.contacts[1];
    landed = landed || !in_air;
    const bool down = body.y - rig.terrain().height(body.x) < physics.fall_height ||
                      (physics.objective == Goal::walking && landed && in_air);
    if (frame.step <= end) {
      episode.distance = body.x;
      episode.energy = rig.energy();
      episode.fell = down && frame.step < end;
    }
    if ((observe && !observe(frame)) || down || frame.step == end + overtime) return episode;

    if (frame.step < end) {
      ++episode.steps;
      episode.steps_in_air += in_air ? 1 : 0;
      if ((first_foot.x - second_foot.x) * leading_side < -clear_lead) {
        leading_side = -leading_side;
        ++episode.leg_crossings;
      }
    } else {
      ++episode.overtime_steps;
    }
    rig.follow();
    for (int i = 0; i < physics.substeps; ++i) rig.substep(rig.forces(frame.outputs));
  }
}

Recording record_episode(const Code& programs, const Physics& physics, std::uint64_t start_number) {
  Recording recording;
  recording.episode = run_episode(programs, physics, start_number, [&](const Frame& frame) {
    recording.frames.push_back(frame);
    return true;
  });
  return recording;
}

}  // namespace strider
