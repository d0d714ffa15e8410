#pragma once

#include <optional>
#include <string>

#include "gp/core/source.hpp"
#include "gp/search/trial.hpp"
#include "gp/tree/tree.hpp"
#include "sim/physics.hpp"

namespace strider {

inline constexpr std::size_t largest_walker_file = 16 * megabyte;

/// The score that a file states for itself.
struct RecordedScore {
  double mean = 0;
  double standard_error = 0;
  int starts = 0;
  bool same_build = false;
  bool edited = false;  ///< the programs or the settings have changed since
};

/// A program for each muscle, and the physics that they are meant for.
struct Walker {
  Forest programs;
  Physics physics;
  std::optional<RecordedScore> recorded;
};

/// Errors are InputErrors with the file, line, column and cause.
Walker parse_walker(const Source& source);
Walker load_walker(const std::string& path);

/// The same where the programs are to drive this body, whichever the file names.
Walker parse_walker(const Source& source, const Body& body);

/// A file's physics alone.
Physics physics_in(const Source& source);

/// The part of a walker file that follows the programs.
std::string print_physics(const Physics& physics);

/// The text of a walker file. With a score in `provenance`, the file alone reproduces it.
std::string print_walker(const Forest& programs, const Physics& physics,
                         const std::optional<Provenance>& provenance = {});

/// A sentence for the user if `score`, on the walker's own physics and its recorded number of
/// starts, is not what the file promises: exact on the same build, within three standard errors
/// on another. Empty if it is.
std::string score_discrepancy(const RecordedScore& recorded, const Score& score);

}  // namespace strider
