#pragma once

#include <span>
#include <vector>

namespace strider {

/// The rank of each value, from 1. Equal values share the mean of their ranks.
std::vector<double> ranks_of(std::span<const double> values);

/// The two-sided p-value of the Mann-Whitney U test, by the normal approximation with corrections
/// for ties and continuity. Neither sample may be empty.
double mann_whitney(std::span<const double> first, std::span<const double> second);

/// Vargha and Delaney's A12: the chance that a value of `first` is below one of `second`, where a
/// tie counts half.
double chance_of_lower(std::span<const double> first, std::span<const double> second);

struct FriedmanTest {
  double chi_squared = 0;
  double p_value = 1;
};

/// Friedman's test, corrected for ties. Each block has the ranks of the same contenders.
FriedmanTest friedman(std::span<const std::vector<double>> blocks);

/// Holm's correction for making all of these tests at once.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace strider
