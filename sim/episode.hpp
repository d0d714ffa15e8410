#pragma once

#include <array>
#include <functional>
#include <vector>

#include "gp/tree/code.hpp"
#include "sim/language.hpp"
#include "sim/terrain.hpp"

namespace strider {

/// The walker at the beginning of a control step, and what its programs then decide.
struct Frame {
  int step = 0;
  double time = 0;  ///< s
  std::array<Vector2, walker_nodes> positions;
  Sensors sensors{};
  Outputs outputs{};
  std::array<bool, 2> contacts{};  ///< whether foot 1 and foot 2 touch the ground
};

struct Episode {
  double distance = 0;  ///< the body's x at the end, m
  double energy = 0;    ///< positive work by the legs and the hip, J
  bool fell = false;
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
/// `overtime` is a number of further steps, to see whether the walker stays up.
Episode run_episode(const Code& programs, const Physics& physics, std::uint64_t start_number,
                    const FrameObserver& observe = {}, int overtime = 0);

struct Recording {
  Episode episode;
  std::vector<Frame> frames;
};

Recording record_episode(const Code& programs, const Physics& physics, std::uint64_t start_number);

}  // namespace strider
