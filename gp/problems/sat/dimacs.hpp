#pragma once

// The DIMACS format of formulas, and the SAT competition's format of answers.

#include <string>

#include "gp/core/source.hpp"
#include "gp/problems/sat/cnf.hpp"

namespace strider::sat {

inline constexpr std::int64_t most_variables = 20'000'000;

/// The clauses are as the file has them, repeated literals and all.
Cnf read_cnf(const Source& source);

/// An `s` line and the `v` lines.
std::string print_answer(const Assignment& values, bool satisfies_all);

/// Reads `v` lines, MiniSat's result file or bare literals. Variables that `cnf` does not use may
/// be left out.
Assignment read_answer(const Source& source, const Cnf& cnf);

}  // namespace strider::sat
