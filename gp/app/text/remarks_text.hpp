#pragma once

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// A problem's further figures for a solution, and its notes, a line each.
std::string remarks_text(const Remarks& remarks);
Facts remarks_facts(const Remarks& remarks);

inline constexpr const char* no_solution_found = "no solution found";

/// A solution whose cost is infinite or not a number is none.
bool is_defined(double value, const Measure& measure);

/// Whether a value is defined and, if the problem is all or nothing, leaves nothing unmet.
bool is_solved(double value, const Measure& measure);

/// One of Measure::doubts as every output for people has it, without a line end.
inline std::string doubt_line(const std::string& doubt) { return "doubt: " + doubt; }

/// Nothing if there is no doubt.
Facts doubts_facts(const std::vector<std::string>& doubts);

/// The best solutions of each size, as a table of those that gain enough on a smaller one.
std::string front_text(const AnyProblem& problem, std::span<const Individual> front);
/// The front of a problem with several objectives: a table of a few members, spread along it.
std::string trade_offs_text(const AnyProblem& problem, std::span<const Individual> front);
std::vector<Facts> front_facts(const AnyProblem& problem, std::span<const Individual> front);

}  // namespace strider
