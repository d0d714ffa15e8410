#pragma once

#include "gp/search/evaluator.hpp"

namespace strider {

/// A problem's further figures for a solution, and its notes, a line each.
std::string remarks_text(const Remarks& remarks);
Facts remarks_facts(const Remarks& remarks);

/// The best solutions of each size, as a table of those that gain enough on a smaller one.
std::string front_text(const AnyProblem& problem, std::span<const Candidate> front);
std::vector<Facts> front_facts(const AnyProblem& problem, std::span<const Candidate> front);

}  // namespace strider
