#pragma once

#include <span>
#include <vector>

#include "gp/search/evaluator.hpp"

namespace strider {

/// Indices, sorted into layers by size and cost. None in a layer is beaten in both by another in
/// that or a later one, and each layer runs from small to large. Of equals only the first is
/// listed.
std::vector<std::vector<std::size_t>> pareto_layers(std::span<const Candidate> candidates,
                                                    const AnyProblem& problem);

/// Keeps `front` the first layer of all that it has been given.
void extend_front(std::vector<Candidate>& front, std::span<const Candidate> newcomers,
                  const AnyProblem& problem);

}  // namespace strider
