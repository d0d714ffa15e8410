#pragma once

#include "gp/tree/samples.hpp"
#include "sim/physics.hpp"

namespace strider {

/// Sensor values that these programs meet, on a few training starts.
Samples recorded_sensors(const Forest& programs, const Physics& physics);

/// About how high a node is while its walker runs, in m.
double standing_height(const Physics& physics, std::size_t node);

/// Random sensor values of the sizes that a running walker meets. They give a weight its scale
/// while the walker still only stands or falls.
Samples typical_sensors(const Physics& physics);

}  // namespace strider
