#pragma once

#include <span>
#include <vector>

#include "gp/tree/samples.hpp"

namespace strider {

/// The real constants of a forest, in order.
std::vector<double> constants_of(const Forest& forest, const PrimitiveSet& set);
void set_constants(Forest& forest, const PrimitiveSet& set, std::span<const double> values);

/// For each constant, the change that would move its tree's output by about 1, on whichever set of
/// samples it moves it most. 0 for a constant without effect. To bound the time, at most 100
/// constants of a tree are probed, and fewer beyond 2,000 nodes; the others get 0.
std::vector<double> constant_scales(const Forest& forest, const PrimitiveSet& set,
                                    std::span<const Samples> sample_sets);

}  // namespace strider
