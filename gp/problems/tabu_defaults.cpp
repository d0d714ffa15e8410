#include "gp/problems/tabu_defaults.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strider {

void suggest_tabu(Options& options, const TabuDefaults& tabu, const MemeticDefaults& memetic) {
  const auto suggest = [&](std::string_view key, const auto& value) {
    options.suggest(key, fmt::to_string(value));
  };
  const auto engine_is = [&](const std::string& name) {
    return std::ranges::any_of(options.declared(), [&](const Option& option) {
      return option.key == "engine" && option.value == Option::Value(name);
    });
  };
  suggest("tenure", tabu.tenure);
  suggest("tenure_spread", tabu.spread);
  suggest("tenure_per_cost", tabu.tenure_per_cost);
  if (engine_is("tabu")) {
    suggest("round", tabu.round);
    suggest("stall", tabu.stall);
  } else if (engine_is("memetic")) {
    suggest("round", tabu.round);
    suggest("stall", memetic.stall);
    suggest("population", memetic.population);
    suggest("survival", memetic.survival);
    suggest("broods", memetic.broods);
    suggest("second_tenure", memetic.second_tenure);
  }
}

}  // namespace strider
