#pragma once

#include <array>

#include "gp/app/compare/comparison.hpp"

namespace strider {

/// How one engine did on one input.
struct Standing {
  std::string label;
  int successes = 0;
  double best = 0;
  std::array<double, 3> quartiles{};  ///< of the values: lower, median and upper
  std::optional<Effort> to_target;    ///< medians, over the runs that got there
  std::optional<double> gap;          ///< by which the median is worse than the best known value
  double rank = 0;                    ///< among the engines, from 1
  std::optional<double> p_value;      ///< against the leader, who has none
  int without_value = 0;              ///< runs that found no solution with a defined value
};

/// In the order of the contenders. Runs rank by their value, and those that tie at the target by
/// how much `currency` they took to get there.
std::vector<Standing> standings_of(const Heat& heat, double Effort::* currency);

}  // namespace strider
