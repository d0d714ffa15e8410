// The options that several engines share.

#include "gp/search/moves/climb.hpp"

namespace strider {

std::uint64_t read_sample(Options& options, const Abilities& abilities) {
  return options.integer<std::uint64_t>("sample", abilities.noisy ? 8 : 32, {1, 1'000'000},
                                        "neighbours drawn where they cannot be listed");
}

ClimbSettings ClimbSettings::read(Options& options, const Abilities& abilities) {
  return {
      options.choice("climb", ClimbRule::first, {"steepest", "first", "stochastic"},
                     "which better neighbour to take"),
      options.integer<std::uint64_t>("sideways", 100, {0, longest_count},
                                     "most equal moves in a row"),
      options.integer<std::uint64_t>("patience", abilities.noisy ? 200 : 1000, {1, longest_count},
                                     "refusals in a row that end a first-choice climb"),
      read_sample(options, abilities)};
}

}  // namespace strider
