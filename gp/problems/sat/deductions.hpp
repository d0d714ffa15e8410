#pragma once

// The reasoning behind simplify(). Each function takes clauses that are sorted, not empty and name
// no variable twice. `effort` is a budget of clause visits, so that no result depends on a clock.

#include <optional>

#include "gp/problems/sat/cnf.hpp"

namespace strider::sat {

/// For each variable, what can take its place: `always`, `never`, a literal of a lower variable, or
/// its own positive literal. Nothing if the formula contradicts itself. Units are propagated in
/// full; then, while the effort lasts, both values of each variable are tried.
std::optional<std::vector<Literal>> find_replacements(const Cnf& cnf, std::int64_t& effort);

/// Adds resolvents of at most three literals that no short clause subsumes, until the formula has
/// `most_clauses`. Returns whether one of them has fewer than three, which probing can use.
bool add_resolvents(Cnf& cnf, std::uint32_t most_clauses, std::int64_t& effort);

}  // namespace strider::sat
