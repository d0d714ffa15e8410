#pragma once

#include <cereal/types/variant.hpp>

#include <string>
#include <utility>
#include <vector>

#include "gp/core/archive.hpp"
#include "gp/core/options.hpp"
#include "gp/core/source.hpp"

namespace strider {

/// What a registry needs to set a search up again, with no other file at hand.
struct Recipe {
  using Setting = std::pair<std::string, Option::Value>;

  std::string problem;
  std::string input_argument;  ///< as a command line would give it; a file's path is absolute
  Source input;
  std::vector<Source> seeds;
  std::vector<Setting> settings;

  /// The paths that the input and the seeds were read from, if they are files.
  [[nodiscard]] std::vector<std::string> files() const {
    std::vector paths{input_argument};
    for (const Source& seed : seeds) paths.push_back(seed.name);
    return paths;
  }

  void serialize(auto& archive) { archive(problem, input_argument, input, seeds, settings); }
};

}  // namespace strider
