#include "gp/core/budget.hpp"

namespace strider {

Budget Budget::read(Options& options, double default_seconds) {
  constexpr Range<std::int64_t> counts{1, 1'000'000'000'000'000'000};
  const bool counted = options.is_given("generations") || options.is_given("evaluations");
  return {
      .seconds =
          options.optional_duration("time", {0.001, 1e9}, "stop after this long: 90s, 10m, 8h",
                                    counted ? std::nullopt : std::optional(default_seconds)),
      .generations = options.optional_integer("generations", counts, "stop after this many rounds"),
      .evaluations =
          options.optional_integer("evaluations", counts, "stop after this many evaluations"),
      .target = options.optional_real("target", {-1e300, 1e300}, "stop at a value this good")};
}

}  // namespace strider
