#include "gp/problems/tabu_defaults.hpp"

#include <fmt/format.h>

#include "gp/problems/reading.hpp"

namespace strider {

void suggest_tabu(Options& options, const TabuDefaults& tabu, const MemeticDefaults& memetic) {
  const auto suggest = [&](std::string_view key, const auto& value) {
    options.suggest(key, fmt::to_string(value));
  };
  const std::string engine = chosen_engine(options);
  suggest("tenure", tabu.tenure);
  suggest("tenure_spread", tabu.spread);
  suggest("tenure_per_cost", tabu.tenure_per_cost);
  if (engine == "tabu") {
    suggest("round", tabu.round);
    suggest("stall", tabu.stall);
  } else if (engine == "memetic") {
    suggest("round", tabu.round);
    suggest("stall", memetic.stall);
    suggest("population", memetic.population);
    suggest("survival", memetic.survival);
    suggest("broods", memetic.broods);
    suggest("second_tenure", memetic.second_tenure);
  }
}

}  // namespace strider
