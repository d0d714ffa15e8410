#include "gp/core/statistics.hpp"

#include <boost/math/statistics/univariate_statistics.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace strider {

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_error(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const double variance = boost::math::statistics::sample_variance(values.begin(), values.end());
  return std::sqrt(variance / static_cast<double>(values.size()));
}

double quantile(std::span<const double> values, double share) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const double past = position - static_cast<double>(below);
  return past == 0 ? sorted[below] : std::lerp(sorted[below], sorted[below + 1], past);
}

}  // namespace strider
