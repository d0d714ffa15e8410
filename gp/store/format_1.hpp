#pragma once

// All that is known of checkpoints of format 1, which were a positional dump. The migration has two
// steps, since only the problem that a checkpoint names can read its solutions.

#include "gp/search/any_problem.hpp"
#include "gp/store/checkpoint.hpp"

namespace strider {

/// All but the solutions. Throws cereal::Exception if the contents are damaged.
Checkpoint read_format_1(std::string contents);

/// Gives the solutions their text, and the engines' states the layout of format 2. A checkpoint of
/// that format stays as it is.
void migrate_solutions(Checkpoint& checkpoint, const AnyProblem& problem);

}  // namespace strider
