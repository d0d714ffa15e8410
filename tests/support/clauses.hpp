#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace strider::test {

/// With literals as DIMACS numbers them.
using Clauses = std::vector<std::vector<int>>;

inline std::string dimacs(int variables, const Clauses& clauses) {
  std::string text = fmt::format("p cnf {} {}\n", variables, clauses.size());
  for (const auto& clause : clauses) {
    for (const int literal : clause) text += fmt::format("{} ", literal);
    text += "0\n";
  }
  return text;
}

/// Counted without any of the solver's code.
int unsatisfied(const Clauses& clauses, const auto& values) {
  const auto is_true = [&](int literal) {
    return (values.at(std::abs(literal) - 1) != 0) == (literal > 0);
  };
  return std::ranges::count_if(
      clauses, [&](const auto& clause) { return std::ranges::none_of(clause, is_true); });
}

}  // namespace strider::test
