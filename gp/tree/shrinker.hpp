#pragma once

#include <functional>

#include "gp/tree/samples.hpp"

namespace strider {

/// Removes each part of a tree that moves its output on the samples by less than `tolerance` (root
/// mean square), by putting the part's mean or one of its arguments in its place.
/// `effective` maps an output to what it does, as by clamping it. It holds a value for each
/// function and sample.
Tree shrink(TreeView tree, const PrimitiveSet& set, const Samples& samples, double tolerance,
            const std::function<double(double)>& effective);

}  // namespace strider
