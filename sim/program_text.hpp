#pragma once

#include <cstdint>
#include <string>

#include "sim/walker_file.hpp"

namespace strider {

enum class Notation : std::uint8_t { sexpr, infix, dot };

/// A walker's programs. As s-expressions or formulas they are a walker file, with the physics.
std::string program_text(const Forest& programs, const Physics& physics, Notation notation);

/// "not the standard one: seconds=20, gravity=5", or nothing for the standard episode.
std::string episode_note(const Physics& physics);

}  // namespace strider
