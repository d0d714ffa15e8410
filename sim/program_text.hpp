#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/walker_file.hpp"

namespace strider {

/// "body.x", "foot1.x" ... "foot2.vy", in the order of Sensors.
const std::vector<std::string>& sensor_names();

/// "angle", "push1" and "push2".
const std::vector<std::string>& output_names();

enum class Notation : std::uint8_t { sexpr, infix, dot };

/// A walker's programs. As s-expressions they are a walker file, with the physics.
std::string program_text(const Forest& programs, const Physics& physics, Notation notation);

}  // namespace strider
