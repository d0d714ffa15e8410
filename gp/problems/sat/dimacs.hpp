#pragma once

// The DIMACS format of formulas, and the SAT competition's format of answers.

#include <string>

#include "gp/core/source.hpp"
#include "gp/problems/sat/cnf.hpp"

namespace strider::sat {

inline constexpr std::int64_t most_variables = 20'000'000;

/// The clauses are as the file has them, repeated literals and all.
Cnf read_cnf(const Source& source);

/// Whether the file is in either WCNF format: with a line `p wcnf`, or, as since 2022, with no `p`
/// line and an `h` before each hard clause.
bool is_weighted(const Source& source);
Cnf read_wcnf(const Source& source);

/// An `s` line and the `v` lines.
std::string print_answer(const Assignment& values, bool satisfies_all);

/// Reads `v` lines, a string of bits, MiniSat's result file or bare literals. Variables that `cnf`
/// does not use may be left out.
Assignment read_answer(const Source& source, const Cnf& cnf);

}  // namespace strider::sat
