#pragma once

#include <span>

namespace strider {

/// All of these need at least one value.
double mean(std::span<const double> values);

/// The standard error of the mean; 0 for a single value.
double standard_error(std::span<const double> values);

/// The value below which a `share` of the values lie, interpolated; 0.5 gives the median.
double quantile(std::span<const double> values, double share);

}  // namespace strider
