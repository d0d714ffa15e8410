#pragma once

#include <span>
#include <vector>

#include "gp/search/evaluator.hpp"

namespace strider {

/// The mean distance from each member to the next; there must be at least two.
double mean_distance(std::span<const Candidate> members, const AnyProblem& problem);

/// Picks `count` survivors, the cheapest first, but none within `radius` of an earlier one. When
/// only such are left, the farthest come first. This is Segura's best-non-penalised replacement.
std::vector<Candidate> spread_survivors(std::vector<Candidate> field, std::size_t count,
                                        double radius, const AnyProblem& problem);

}  // namespace strider
