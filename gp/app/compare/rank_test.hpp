#pragma once

#include <span>
#include <vector>

namespace strider {

/// The rank of each value, from 1. Equal values share the mean of their ranks.
std::vector<double> ranks_of(std::span<const double> values);

/// The two-sided p-value of the Mann-Whitney U test, by the normal approximation with corrections
/// for ties and continuity. Neither sample may be empty.
double mann_whitney(std::span<const double> first, std::span<const double> second);

/// Holm's correction for making all of these tests at once.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace strider
