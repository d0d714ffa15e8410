#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "gp/tree/tree.hpp"

namespace strider {

/// The body, foot 1 and foot 2. Each has a program.
inline constexpr int walker_nodes = 3;

/// What the programs read: X of each node, then Y, U and V of each.
using Sensors = std::array<double, 4 * walker_nodes>;

/// What they give: the angle between the legs and the push of each foot, each in [-1, 1].
using Outputs = std::array<double, walker_nodes>;

/// What a program's output does: it is clamped to [-1, 1], and NaN counts as 0.
inline double effective_output(double output) {
  return std::isnan(output) ? 0 : std::clamp(output, -1.0, 1.0);
}

/// The R, N, X, Y, U, V, B and I language.
const PrimitiveSet& walker_language();

inline constexpr Type real_type = 0;
inline constexpr std::array<Type, walker_nodes> walker_roots{real_type, real_type, real_type};

}  // namespace strider
