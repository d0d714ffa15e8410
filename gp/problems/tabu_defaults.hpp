#pragma once

#include <cstdint>
#include <string>

#include "gp/core/options.hpp"

namespace strider {

/// An instance's defaults for the options of `tabu`, of the same names.
struct TabuDefaults {
  std::int64_t tenure;
  std::int64_t spread;
  double tenure_per_cost = 0;
  std::int64_t stall;
  std::int64_t round;
};

/// The same for `memetic`, whose searches are shorter.
struct MemeticDefaults {
  std::int64_t population;
  std::string survival = "spread";
  std::int64_t broods;
  std::int64_t stall;
  double second_tenure = 1;
};

/// Other engines read `round` and `population` too, and keep their own defaults.
void suggest_tabu(Options& options, const TabuDefaults& tabu, const MemeticDefaults& memetic);

}  // namespace strider
