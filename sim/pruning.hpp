#pragma once

#include "gp/core/thread_pool.hpp"
#include "gp/tree/tree.hpp"
#include "sim/physics.hpp"

namespace strider {

/// Shrinking holds up to 1.6 KB for each node.
inline constexpr std::size_t most_pruned_nodes = 250'000;

/// Removes the parts that change the outputs by less than `tolerance` while the walker runs.
Forest shrink_walker(const Forest& programs, const Physics& physics, double tolerance);

/// The smallest programs found that do as well, within the standard error, on validation
/// starts. The scoring starts play no part.
Forest prune_walker(const Forest& programs, const Physics& physics, ThreadPool& pool);

}  // namespace strider
