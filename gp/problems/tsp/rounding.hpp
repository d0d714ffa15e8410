#pragma once

// The search adds whole numbers, so lengths with fractions are measured in a smaller unit.

#include "gp/problems/tsp/cities.hpp"

namespace strider::tsp {

/// The power of ten that brings a length to between 10^8 and 10^9.
double scale_to_fit(double longest);

/// The same cities, with distances that keep their fractions. A matrix stays as it is.
Instance unrounded(Instance instance);

/// Whether the coordinates have fractions, and most cities are so near the next that a whole number
/// says little about their distance.
bool is_blurred_by_rounding(const Cities& cities);

}  // namespace strider::tsp
