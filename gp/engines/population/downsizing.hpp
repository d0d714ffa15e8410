#pragma once

#include "gp/evaluate/evaluator.hpp"

namespace strider {

/// Cuts a solution of a noisy problem down to `size` nodes, a little at a time, with a stint of
/// tuning after each cut. The problem needs a probe, and a variation "drop" that can get there.
AnySolution downsized(AnySolution solution, std::size_t size, Evaluator& evaluator, Stream stream);

}  // namespace strider
