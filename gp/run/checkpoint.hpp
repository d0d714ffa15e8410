#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gp/run/history.hpp"
#include "gp/run/recipe.hpp"

namespace strider {

/// A run between two generations. Solutions stay bytes here, since only the problem that the
/// recipe names can read them.
struct Checkpoint {
  Recipe recipe;
  std::uint64_t generation = 0;
  double seconds = 0;
  bool out_of_time = false;
  History history;
  std::string hall_of_fame;
  std::vector<std::string> islands;

  void serialize(auto& archive) {
    archive(recipe, generation, seconds, out_of_time, history, hall_of_fame, islands);
  }
};

/// A text line with the format version and a checksum, then the contents in portable binary.
std::string encode(const Checkpoint& checkpoint);
/// The same for contents that are bytes already.
std::string with_header(std::string contents);

/// Nothing if the bytes are damaged. A newer format is an InputError.
std::optional<Checkpoint> decode(std::string bytes);

}  // namespace strider
