#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gp/run/recipe.hpp"

namespace strider {

/// The keys of a config file that are not options. Paths are relative to the file.
struct ConfigHead {
  std::string problem;
  std::string input;
  std::vector<std::string> from;
};

/// Reads a flat TOML file, and gives its other keys to `options`.
ConfigHead read_config(const Source& file, Options& options);

/// A config file that repeats a run. `from` names copies of its seeds. With `generations`, that
/// count takes the place of the time, which would not repeat.
std::string print_config(const Recipe& recipe, const std::vector<std::string>& from,
                         std::optional<std::uint64_t> generations);

}  // namespace strider
