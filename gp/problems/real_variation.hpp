#pragma once

// Variations of a real number within bounds.

#include <cmath>

#include "gp/core/random.hpp"

namespace strider {

/// The reach of a mutation, as a share of the bounds' width. It spans many powers of ten, so that
/// none has to be tuned.
inline double any_reach(Rng& rng) { return std::pow(1e-8, std::pow(rng.uniform(), 2)); }

/// Deb and Agrawal's simulated binary crossover, with the index 15: half of the time `own`, and
/// else a value near one of the two, on either side of it.
inline double simulated_binary(double own, double other, Rng& rng) {
  const std::uint64_t coins = rng();
  if ((coins & 1) == 0) return own;
  const double inner = std::sqrt(std::sqrt(std::sqrt(std::sqrt(1 - rng.uniform()))));
  const double spread = (coins & 2) == 0 ? inner : 1 / inner;
  return (own + other + ((coins & 4) == 0 ? spread : -spread) * (own - other)) / 2;
}

}  // namespace strider
