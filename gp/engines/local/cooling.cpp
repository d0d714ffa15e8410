#include "gp/engines/local/cooling.hpp"

#include <cmath>

namespace strider {

bool Cooling::advance(double accepted) {
  if (++stage == stages) return false;
  const double progress = static_cast<double>(stage) / static_cast<double>(stages - 1);
  switch (schedule) {
    case Schedule::geometric:
      temperature *= factor;
      break;
    case Schedule::linear:
      temperature = std::lerp(first, last, progress);
      break;
    case Schedule::logarithmic:
      temperature = first / std::log2(static_cast<double>(stage) + 2);
      break;
    case Schedule::adaptive:
      // Steers the share of accepted moves along a curve from 1 in 2 down to 1 in 2,000.
      temperature *=
          accepted > 0.5 * std::pow(0.001, progress) ? factor * factor : 1 / std::sqrt(factor);
      break;
  }
  return true;
}

}  // namespace strider
