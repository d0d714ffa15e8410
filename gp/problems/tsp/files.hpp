#pragma once

// The readers. Each failure is an InputError with its place.

#include "gp/core/random.hpp"
#include "gp/core/source.hpp"
#include "gp/core/table_settings.hpp"
#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// What the user says of an input.
struct InputSettings {
  /// Of TSPLIB's distances. `automatic` refuses an instance that rounding would blur.
  enum class Rounding : std::uint8_t { automatic, tsplib, none };

  Stream instance;
  TableSettings table;
  std::vector<std::string> columns;  ///< names in place of the header's
  Rounding rounding;
  bool is_one_way;  ///< whether a road leads only from its first city to its second

  static InputSettings read(Options& options);
};

/// INPUT in any of its forms.
Cities read_cities(const Source& input, const InputSettings& settings);

/// A TSP or an ATSP of TSPLIB.
Instance read_tsplib(const Source& source);

/// A table with a row for each point or for each road, or a matrix.
Instance read_table(const Source& source, const InputSettings& settings);

/// A TSPLIB tour, Concorde's, a table with the columns `stop` and `number`, or a plain list of all
/// cities, which may count from 0 or 1. The result counts from 0.
Order read_tour(const Source& source, City count);

}  // namespace strider::tsp
