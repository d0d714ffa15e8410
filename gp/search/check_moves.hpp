#pragma once

#include <optional>
#include <string>

#include "gp/search/any_problem.hpp"

namespace strider {

/// Takes a random walk of `steps` on an incremental problem, and compares every cost that its
/// state gives with a full recomputation. Returns the first fault, if there is one.
std::optional<std::string> check_moves(const AnyProblem& problem, int steps, Rng& rng);

}  // namespace strider
