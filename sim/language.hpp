#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "gp/tree/code.hpp"
#include "gp/tree/vocabulary.hpp"
#include "sim/physics.hpp"

namespace strider {

inline constexpr Type real_type = 0;
inline constexpr Type node_type = 1;
inline constexpr Type program_type = 5;

/// What a program's output does: it is clamped to [-1, 1], and NaN counts as 0.
inline double effective_output(double output) {
  return std::isnan(output) ? 0 : std::clamp(output, -1.0, 1.0);
}

/// Where each sensor stands among a body's inputs. X of each node comes first, then Y, U and V of
/// each. These four are the lecture's, and the further ones follow.
struct SensorLayout {
  static constexpr int stretches = 6;  ///< metres of ground that are seen ahead
  static constexpr int waves = 6;      ///< the clock's sine and cosine at 1, 2 and 3 Hz

  explicit SensorLayout(const Body& body)
      : nodes(static_cast<int>(body.nodes.size())),
        programs(static_cast<int>(body.programs())),
        contact(4 * nodes),
        ground(contact + nodes),
        clock(ground + stretches),
        memory(clock + waves),
        count(memory + programs) {}

  int nodes;
  int programs;
  int contact;
  int ground;
  int clock;
  int memory;
  int count;
};

/// The further sensors that evolution may use. Any program that is written by hand may use all.
struct Senses {
  bool contact = false;
  bool ground = false;
  bool clock = false;
  bool memory = false;

  /// By default only those that the course needs.
  static Senses read(Options& options, const Physics& physics);
};

/// The language of a body's programs. Its primitives have the same numbers for every body.
PrimitiveSet body_language(const Body& body, Senses offered = {});

/// That of the standard walker. It will do to print or simplify any body's programs.
const PrimitiveSet& walker_language();

bool reads_further_sensors(const Forest& programs);

Code compile_walker(const Forest& programs, const Physics& physics);

/// "body.x", "foot1.x" and so on, in the order of SensorLayout.
std::vector<std::string> sensor_names(const Body& body);

/// The words in which a body's programs are shown and typed.
struct BodyWords {
  explicit BodyWords(const Body& body)
      : language(body_language(body)), inputs(sensor_names(body)), outputs(body.program_names()) {}

  /// It must not outlive this.
  [[nodiscard]] Vocabulary vocabulary() const { return {language, inputs, outputs}; }

  PrimitiveSet language;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

}  // namespace strider
