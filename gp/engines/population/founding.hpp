#pragma once

#include "gp/engines/population/league.hpp"

namespace strider {

/// `count` random solutions, evaluated. They may pass the problem's largest size by `room`, if it
/// has a variation "found".
std::vector<Individual> random_founders(std::size_t count, std::size_t room, const Cases& cases,
                                        Evaluator& evaluator, Stream stream);

/// What does best at once may be a trap, as a dive is for a walker that may not leave the ground.
/// So this one is chosen for its many constants, and if the problem has a probe, starts quiet.
Member quiet_founder(std::size_t count, const AnyProblem& problem, Stream stream);

/// The best of `count` children that the problem's variation "leap" makes of a parent. Such a child
/// is too unlike its parent to be fitted to it, and so begins a family of its own.
Member best_leap(const Individual& parent, std::size_t count, const Cases& cases,
                 Evaluator& evaluator, Stream stream);

}  // namespace strider
