#pragma once

#include <span>
#include <vector>

namespace strider {

/// The measure of all that some point dominates and that dominates `reference`. It is exact, and
/// its time grows steeply with the number of objectives.
double hypervolume(std::vector<std::vector<double>> points, std::span<const double> reference);

}  // namespace strider
