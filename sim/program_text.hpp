#pragma once

#include <cstdint>
#include <string>

#include "sim/walker_file.hpp"

namespace strider {

enum class Notation : std::uint8_t { sexpr, infix, dot };

/// A walker's programs. As s-expressions they are a walker file, with the physics.
std::string program_text(const Forest& programs, const Physics& physics, Notation notation);

}  // namespace strider
