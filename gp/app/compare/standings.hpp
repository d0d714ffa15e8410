#pragma once

#include <array>

#include "gp/app/compare/comparison.hpp"
#include "gp/app/compare/rank_test.hpp"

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
  std::optional<double> effect;       ///< the chance that a run of the leader beats one of these
  int without_value = 0;              ///< runs that found no solution with a defined value
};

/// In the order of the contenders. Runs rank by their value, and those that tie at the target by
/// how much `currency` they took to get there.
std::vector<Standing> standings_of(const Heat& heat, double Effort::* currency);

/// How the engines did on all the inputs together.
struct Overall {
  std::vector<Standing> standings;  ///< each with its label, its mean rank and its p-value
  FriedmanTest test;

  static Overall of(const Comparison& comparison);
};

}  // namespace strider
