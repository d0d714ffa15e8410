#pragma once

#include <string>
#include <vector>

#include "sim/scoring.hpp"
#include "sim/walker_file.hpp"

namespace strider {

/// A walker that the user has named, ready to run.
struct Entrant {
  std::string name;  ///< short, for a label
  std::string path;  ///< of its file
  Walker walker;
  Physics physics;  ///< the file's own, with the user's settings on top

  /// Whether the file records a score for the physics in use.
  [[nodiscard]] bool has_record() const { return walker.recorded && physics == walker.physics; }

  [[nodiscard]] Recording record(std::uint64_t start) const;
};

/// `settings` may give physics. A key that nothing has declared by then is an InputError.
Entrant load_entrant(const std::string& argument, Options settings = {});

/// The same for a text that is at hand.
Entrant make_entrant(std::string name, const Source& source, Options settings = {});

/// Entrants that would share a name go by their arguments. With `refusals`, a bad file is left out,
/// and its error goes there.
std::vector<Entrant> load_entrants(const std::vector<std::string>& arguments,
                                   const Options& settings = {},
                                   std::vector<std::string>* refusals = nullptr);

/// The files in a run's hall of fame, oldest first. Of more than `most`, evenly spaced ones from
/// the first to the last.
std::vector<std::string> champion_paths(const std::string& folder, std::size_t most);

/// "file: cause" if `score` should have been the one that the file records, and is not.
std::string remark_on_record(const Entrant& entrant, const WalkerScore& score);

/// The number of the start with the median distance; of two middle ones, the shorter.
std::uint64_t median_start(const WalkerScore& score);

/// The same by the value, for the scoring starts.
std::uint64_t median_start(const Score& score);

/// The `start` option: one start by its number.
std::optional<std::uint64_t> read_start(Options& options);

}  // namespace strider
