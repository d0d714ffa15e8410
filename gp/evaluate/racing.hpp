#pragma once

#include "gp/evaluate/cases.hpp"
#include "gp/search/any_problem.hpp"
#include "gp/search/individual.hpp"

namespace strider {

/// Runs each of the individuals on each of the cases, and gives the results in that order.
using TrialRunner =
    std::function<std::vector<Evaluation>(std::span<Individual* const>, const Cases&)>;

/// Successive halving: sets the fitness of each member of a noisy batch, and spends the later
/// cases only on those that lead.
void race(std::span<Individual> batch, const Cases& cases, const TrialRunner& run);

}  // namespace strider
