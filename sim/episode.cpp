#include "sim/episode.hpp"

#include <cmath>
#include <numeric>

#include "sim/sensors.hpp"

namespace strider {
namespace {

/// Watches an episode, frame by frame.
class Referee {
 public:
  Referee(const Rig& rig, const Physics& physics) : rig_(rig), physics_(physics) {
    const std::vector<BodyNode>& nodes = rig.body().nodes;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (nodes[i].vital) vital_.push_back(i);
    }
    std::vector<std::size_t> order(nodes.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(nodes[i].at.y, i); });
    feet_ = {order[0], order[1]};
  }

  /// Nothing while the episode may go on.
  std::optional<Mishap> mishap(const Frame& frame) {
    for (const std::size_t node : vital_) {
      const Vector2 at = frame.positions[node];
      if (at.y - rig_.terrain().floor(at.x) < physics_.fall_height) return Mishap::fell;
    }
    landed_ = landed_ || frame.contacts.any();
    if (physics_.objective == Goal::walking && landed_ && frame.contacts.none())
      return Mishap::left_the_ground;
    if (frame.load && frame.load->centre.y < frame.positions[0].y + Load::tray_height)
      return Mishap::dropped_the_load;
    return std::nullopt;
  }

  void count_step(const Frame& frame, Episode& episode) {
    constexpr double clear_lead = 0.05;  // m; a foot must pass the other by this to count as ahead
    ++episode.steps;
    if ((frame.positions[feet_[0]].x - frame.positions[feet_[1]].x) * leading_side_ < -clear_lead) {
      leading_side_ = -leading_side_;
      ++episode.leg_crossings;
    }
    if (frame.contacts.any()) return;
    ++episode.steps_in_air;
    // A body that is drawn in the air has not jumped there.
    if (landed_ && (physics_.objective == Goal::jump || physics_.objective == Goal::formula))
      episode.height = std::max(episode.height, clearance(frame));
  }

 private:
  [[nodiscard]] double clearance(const Frame& frame) const {
    double least = no_cost;
    for (std::size_t i = 0; const Vector2 at : frame.positions)
      least = std::min(least, at.y - rig_.body().nodes[i++].radius - rig_.terrain().level(at.x));
    return least;
  }

  const Rig& rig_;
  const Physics& physics_;
  std::vector<std::size_t> vital_;
  std::array<std::size_t, 2> feet_{};  ///< the two nodes that are drawn lowest
  bool landed_ = false;
  double leading_side_ = 1;
};

}  // namespace

double Episode::value(const Physics& physics) const {
  if (physics.objective == Goal::jump) return height;
  if (physics.objective == Goal::formula) {
    const double rate = physics.control_rate;
    const double result = physics.formula->value(
        std::array{distance, height, energy, steps / rate, steps_in_air / rate});
    return std::isfinite(result) ? result : 0;
  }
  if (physics.objective != Goal::efficiency) return distance;
  // Being alive costs power for the whole episode; otherwise toppling over, for free, would win.
  constexpr double resting_power = 20;  // W
  return 1000 * distance / (energy + resting_power * physics.seconds);
}

Episode run_episode(const Code& programs, const Physics& physics, std::uint64_t start_number,
                    const FrameObserver& observe, int overtime, bool all_sensors) {
  const int end = physics.steps();
  Rig rig(physics, Start::numbered(start_number, physics));
  const SensorReader sensors(rig, programs, all_sensors);
  Referee referee(rig, physics);
  Machine machine(programs);
  Episode episode;
  for (Frame frame;; ++frame.step) {
    frame.time = static_cast<double>(frame.step) / physics.control_rate;
    sensors.read(frame);
    machine.run(frame.sensors);
    for (std::size_t i = 0; double& output : frame.outputs)
      output = effective_output(machine.output(i++));
    const std::optional<Mishap> mishap = referee.mishap(frame);
    if (frame.step <= end) {
      episode.distance = frame.positions[0].x;
      episode.energy = rig.energy();
      episode.fell = mishap && frame.step < end;
      episode.mishap = mishap.value_or(Mishap::fell);
    }
    if ((observe && !observe(frame)) || mishap || frame.step == end + overtime) return episode;

    if (frame.step < end) {
      referee.count_step(frame, episode);
    } else {
      ++episode.overtime_steps;
    }
    rig.follow();
    for (int i = 0; i < physics.substeps; ++i) rig.substep(rig.forces(frame.outputs));
  }
}

Recording record_episode(const Code& programs, const Physics& physics, std::uint64_t start_number,
                         bool all_sensors) {
  Recording recording;
  const auto keep = [&](const Frame& frame) {
    recording.frames.push_back(frame);
    return true;
  };
  recording.episode = run_episode(programs, physics, start_number, keep, 0, all_sensors);
  return recording;
}

}  // namespace strider
