#pragma once

// The readers. Each failure is an InputError with its place.

#include "gp/core/source.hpp"
#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// A symmetric instance of TSPLIB.
Instance read_tsplib(const Source& source);

/// A table with a row for each point: x, y and perhaps z, or latitude and longitude.
Instance read_points(const Source& source);

/// A TSPLIB tour, Concorde's, or a plain list of all cities, which may count from 0 or 1. The
/// result counts from 0.
Order read_tour(const Source& source, City count);

}  // namespace strider::tsp
