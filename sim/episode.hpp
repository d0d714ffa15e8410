#pragma once

#include <bitset>
#include <functional>
#include <vector>

#include "sim/language.hpp"
#include "sim/load.hpp"
#include "sim/terrain.hpp"

namespace strider {

/// The walker at the beginning of a control step, and what its programs then decide.
struct Frame {
  int step = 0;
  double time = 0;  ///< s
  std::vector<Vector2> positions;
  std::vector<double> sensors;  ///< see SensorLayout; further ones only if the programs use any
  std::vector<double> outputs;
  std::bitset<most_body_nodes> contacts;  ///< the nodes that touch the ground
  std::optional<Load> load;
};

/// What ends an episode early. Each counts as a fall.
enum class Mishap : std::uint8_t { fell, left_the_ground, dropped_the_load };

struct Episode {
  double distance = 0;  ///< node 0's x at the end, m
  double energy = 0;    ///< positive work by the sticks and the hinges, J
  double height = 0;    ///< the greatest gap under the whole body, if the objective asks, m
  bool fell = false;
  Mishap mishap = Mishap::fell;  ///< if it fell
  int steps = 0;
  int steps_in_air = 0;
  int leg_crossings = 0;
  int overtime_steps = 0;  ///< survived past the end; they count for nothing else

  /// The result under the settings' objective.
  [[nodiscard]] double value(const Physics& physics) const;
};

/// Sees every frame, the last one included, and may end the episode by returning false.
using FrameObserver = std::function<bool(const Frame&)>;

/// The one episode function, for evolution, scoring and replay. Safe on any thread.
/// `overtime` is a number of further steps, to see whether the walker stays up. With
/// `all_sensors`, frames also hold those that the programs do not use.
Episode run_episode(const Code& programs, const Physics& physics, std::uint64_t start_number,
                    const FrameObserver& observe = {}, int overtime = 0, bool all_sensors = false);

struct Recording {
  Episode episode;
  std::vector<Frame> frames;
};

Recording record_episode(const Code& programs, const Physics& physics, std::uint64_t start_number,
                         bool all_sensors = false);

}  // namespace strider
