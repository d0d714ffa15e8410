#pragma once

#include "gp/core/table_file.hpp"
#include "gp/problems/tsp/files.hpp"

namespace strider::tsp {

/// What a table holds, and where.
struct Columns {
  enum class Kind : std::uint8_t {
    plane,    ///< x, y and perhaps z
    globe,    ///< latitude and longitude, in degrees
    roads,    ///< from, to and distance
    lat_lon,  ///< both in one cell
    lon_lat,
  };

  Kind kind;
  std::vector<std::size_t> places;

  /// Nothing if neither the settings nor the table, which must have rows, make it plain.
  static std::optional<Columns> of(const TableFile& table, const InputSettings& settings);

  /// Says how to name the columns.
  [[noreturn]] static void refuse(const TableFile& table);
};

/// Where the list lacks a pair of cities, every distance is that of the shortest route.
Instance read_roads(const TableFile& table, const Columns& columns, bool is_one_way);

}  // namespace strider::tsp
