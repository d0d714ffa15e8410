#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gp/store/recipe.hpp"

namespace strider {

/// What the files that a run read held then: a checksum of the text of each, by its path.
using Checksums = std::map<std::string, std::string>;

std::string checksum_of(const Source& source);

/// The keys of a config file that are not options. Paths are relative to the file.
struct ConfigHead {
  std::string problem;
  std::string input;
  std::vector<std::string> from;
  Checksums checksums;
};

/// Reads a flat TOML file, and gives its other keys to `options`. A run's settings.toml that has no
/// checksums gets them from the checkpoint beside it.
ConfigHead read_config(const Source& file, Options& options);

/// A config file that repeats a run from its folder. With `generations`, that count takes the place
/// of the time, which would not repeat.
std::string print_config(const Recipe& recipe, std::optional<std::uint64_t> generations);

}  // namespace strider
