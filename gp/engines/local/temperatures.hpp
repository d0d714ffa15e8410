#pragma once

#include <optional>
#include <string>

#include "gp/core/options.hpp"

namespace strider {

/// The two ends of a range of temperatures. An engine measures those that are not set.
struct Temperatures {
  std::optional<double> hot;
  std::optional<double> cold;

  struct Name {
    std::string key;
    std::string help;
  };

  /// Refuses a cold end above the hot one.
  static Temperatures read(Options& options, Range<double> range, const Name& hot,
                           const Name& cold) {
    const auto read_end = [&](const Name& name) {
      return options.optional_real(name.key, range,
                                   name.help + "; measured from the moves if not set");
    };
    const Temperatures ends{read_end(hot), read_end(cold)};
    if (ends.hot && ends.cold > ends.hot)
      options.refuse(cold.key, "it is above the option " + hot.key);
    return ends;
  }

  [[nodiscard]] bool are_set() const { return hot && cold; }
};

}  // namespace strider
