#pragma once

#include "gp/tree/symmetry.hpp"
#include "sim/body.hpp"

namespace strider {

/// For each node, the like one that could take its place, as one foot can take the other's. A node
/// that has none is its own twin. Limbs are alike if their values are, and their shapes nearly so.
std::vector<int> twins_of(const Body& body);

/// The part that takes this one's place, which may be itself. `twins` must suit the body's links.
BodyPart twin_of(const Body& body, BodyPart part, const std::vector<int>& twins);

/// What that exchange of nodes does to the body's programs. Nothing unless it exchanges two.
std::optional<Mirror> mirror_of(const Body& body, const std::vector<int>& twins);

}  // namespace strider
