#include "gp/app/compare/rank_test.hpp"

#include <boost/math/special_functions/gamma.hpp>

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

double chance_of_lower(std::span<const double> first, std::span<const double> second) {
  std::vector<double> all(first.begin(), first.end());
  all.append_range(second);
  const std::vector<double> ranks = ranks_of(all);
  const auto count = static_cast<double>(second.size());
  const double rank_sum = std::accumulate(ranks.begin() + std::ssize(first), ranks.end(), 0.0);
  return (rank_sum / count - (count + 1) / 2) / static_cast<double>(first.size());
}

FriedmanTest friedman(std::span<const std::vector<double>> blocks) {
  const auto contenders = static_cast<double>(blocks[0].size());
  double between = 0;
  double all = 0;
  for (std::size_t i = 0; i < blocks[0].size(); ++i) {
    double excess = 0;
    for (const std::vector<double>& ranks : blocks) {
      const double offset = ranks[i] - (contenders + 1) / 2;
      excess += offset;
      all += offset * offset;
    }
    between += excess * excess;
  }
  if (all == 0) return {};
  const double chi_squared = (contenders - 1) * between / all;
  return {chi_squared, boost::math::gamma_q((contenders - 1) / 2, chi_squared / 2)};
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
