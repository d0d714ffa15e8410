#pragma once

#include "sim/physics.hpp"

namespace strider {

struct BodyFault {
  std::optional<BodyPart> part;  ///< nothing if it is the body as a whole
  std::string message;           ///< names the part and the cause
};

/// A limit that not even an unfinished body's file may pass.
std::optional<BodyFault> excess_of(const Body& body);

/// The first reason why a body cannot run in any world. The nodes that its parts name must exist.
std::optional<BodyFault> fault_of(const Body& body);

/// The same for this world, whose steps may be too long for the body's forces.
std::optional<BodyFault> fault_of(const Body& body, const Physics& physics);

}  // namespace strider
