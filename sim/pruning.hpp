#pragma once

#include "gp/core/thread_pool.hpp"
#include "gp/tree/tree.hpp"
#include "sim/physics.hpp"

namespace strider {

/// Shrinking holds up to 1.6 KB for each node.
inline constexpr std::size_t most_pruned_nodes = 250'000;

/// The smallest programs found that do as well, within the standard error, on validation
/// starts. The scoring starts play no part.
Forest prune_walker(const Forest& programs, const Physics& physics, ThreadPool& pool);

/// Cuts a walker down to at most `nodes`, no fewer than its programs, and tunes it again on
/// training starts. One that is small enough already stays as it is.
Forest cut_walker(const Forest& programs, const Physics& physics, std::size_t nodes,
                  ThreadPool& pool);

}  // namespace strider
