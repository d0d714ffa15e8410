#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gp/search/presenter.hpp"
#include "gp/store/history.hpp"
#include "gp/store/recipe.hpp"

namespace strider {

struct StoredChampion {
  std::string text;  ///< as the problem prints it
  double cost = 0;
  std::uint64_t generation = 0;

  void serialize(auto& archive) { archive(text, cost, generation); }
};

struct StoredIsland {
  std::uint64_t evaluations = 0;
  std::vector<std::string> solutions;  ///< as text: the champion, and then the best members
  /// All that an exact continuation needs. Only a release with the same engine can read it.
  std::string state;

  void serialize(auto& archive) { archive(evaluations, solutions, state); }
};

/// A run between two generations. serialize() only carries it between ranks; see encode().
struct Checkpoint {
  Recipe recipe;
  std::uint64_t generation = 0;
  double seconds = 0;
  bool out_of_time = false;
  History history;
  std::vector<StoredChampion> hall_of_fame;
  std::vector<StoredIsland> islands;
  std::string pedigree;                      ///< the bytes of a Pedigree; may be empty
  std::optional<std::string> format_1_hall;  ///< set until migrate_solutions() has been called

  void serialize(auto& archive) {
    archive(recipe, generation, seconds, out_of_time, history, hall_of_fame, islands, pedigree,
            format_1_hall);
  }
};

/// The text of the first of these, and of as many more as can be printed in 20 ms. That is all of
/// them unless they are very large, and it keeps a stop quick.
std::vector<std::string> print_first(std::span<const AnySolution* const> solutions,
                                     const Presenter& presenter);

inline constexpr std::int64_t checkpoint_format = 2;

/// A text line with the format and a checksum, and then one CBOR document whose parts have names.
std::string encode(const Checkpoint& checkpoint);
/// The same for contents that are bytes already.
std::string with_header(std::string contents, std::int64_t format = checkpoint_format);

/// Nothing if the bytes are damaged. A newer format is an InputError.
std::optional<Checkpoint> decode(std::string bytes);

}  // namespace strider
