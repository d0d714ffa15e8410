#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "gp/core/options.hpp"

namespace strider {

/// When a search stops: at the first limit that it meets. A budget never steers a search, so a
/// longer run extends a shorter one.
struct Budget {
  static constexpr std::array<std::string_view, 4> keys{"time", "generations", "evaluations",
                                                        "target"};

  std::optional<double> seconds;
  std::optional<std::uint64_t> generations;
  std::optional<std::uint64_t> evaluations;
  std::optional<double> target;  ///< in the problem's own sense and unit

  /// A search that is given no time and no count gets `default_seconds`, so that it ends.
  static Budget read(Options& options, double default_seconds);
};

}  // namespace strider
