#include "gp/app/compare/rank_test.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace strider {

std::vector<double> ranks_of(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> ranks(values.size());
  std::ranges::transform(values, ranks.begin(), [&](double value) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    return static_cast<double>(first - sorted.begin()) + (last - first + 1.0) / 2;
  });
  return ranks;
}

double mann_whitney(std::span<const double> first, std::span<const double> second) {
  std::vector<double> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  const std::vector<double> ranks = ranks_of(all);
  const auto total = static_cast<double>(all.size());
  const auto drawn = static_cast<double>(first.size());
  const double middle = (total + 1) / 2;
  const double excess =
      std::accumulate(ranks.begin(), ranks.begin() + std::ssize(first), 0.0) - drawn * middle;
  // The variance of a sum drawn without replacement from these very ranks allows for ties.
  double squares = 0;
  for (const double rank : ranks) squares += (rank - middle) * (rank - middle);
  const double variance = drawn * (total - drawn) * squares / (total * (total - 1));
  if (variance == 0) return 1;
  return std::erfc(std::max(std::abs(excess) - 0.5, 0.0) / std::sqrt(2 * variance));
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> corrected(p_values.size());
  auto left = static_cast<double>(order.size());
  double floor = 0;
  for (const std::size_t i : order)
    corrected[i] = floor = std::clamp(p_values[i] * left--, floor, 1.0);
  return corrected;
}

}  // namespace strider
