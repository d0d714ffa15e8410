#pragma once

#include <span>
#include <vector>

#include "gp/tree/tree.hpp"

namespace strider {

/// Inputs that a program meets, one set of them in each row.
using Samples = std::vector<std::vector<double>>;

/// A tree's output on each sample.
std::vector<double> outputs_on(TreeView tree, const PrimitiveSet& set, const Samples& samples);

/// The root mean square of the differences. One difference counts as at most `most`, and so does
/// one that is not a number.
double difference(std::span<const double> first, std::span<const double> second, double most);

}  // namespace strider
