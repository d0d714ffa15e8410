#pragma once

#include "gp/evaluate/evaluator.hpp"
#include "gp/search/moves/any_state.hpp"

namespace strider {

/// Gives moves to a problem that can only mutate and evaluate whole solutions. Mutants are
/// evaluated `batch` at a time, in parallel, and offered in order until one is taken.
std::unique_ptr<AnyState> make_black_box_state(Evaluator& evaluator, const Cases& cases, int batch,
                                               const AnySolution& start,
                                               std::optional<double> known_cost);

}  // namespace strider
