#include "gp/problems/tabu_defaults.hpp"

#include <fmt/format.h>

namespace strider {

void suggest_tabu(Options& options, const TabuDefaults& tabu, const MemeticDefaults& memetic) {
  const auto suggest = [&](std::string_view key, const auto& value) {
    options.suggest(key, fmt::to_string(value));
  };
  suggest("tenure", tabu.tenure);
  suggest("tenure_spread", tabu.spread);
  suggest("tenure_per_cost", tabu.tenure_per_cost);
  suggest("tabu.round", tabu.round);
  suggest("tabu.stall", tabu.stall);
  suggest("memetic.round", tabu.round);
  suggest("memetic.stall", memetic.stall);
  suggest("memetic.population", memetic.population);
  suggest("memetic.survival", memetic.survival);
  suggest("memetic.broods", memetic.broods);
  suggest("memetic.second_tenure", memetic.second_tenure);
}

}  // namespace strider
