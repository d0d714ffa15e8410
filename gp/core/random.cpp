#include "gp/core/random.hpp"

#include <boost/random/normal_distribution.hpp>

#include <numeric>

namespace strider {

double Rng::normal() { return boost::random::normal_distribution<double>()(*this); }

std::size_t Rng::weighted(std::span<const double> weights) {
  double left = uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
    left -= weights[i];
    if (left < 0) return i;
  }
  return weights.size() - 1;
}

}  // namespace strider
