#pragma once

#include <span>
#include <string>

#include "gp/core/thread_pool.hpp"
#include "gp/search/trial.hpp"
#include "sim/episode.hpp"

namespace strider {

/// A walker's result on a run of starts.
struct WalkerScore : Score {
  std::uint64_t first_start = 0;
  std::vector<Episode> episodes;
};

/// By default the scoring starts, which begin at number 1.
WalkerScore score_walker(const Forest& programs, const Physics& physics, ThreadPool& pool,
                         int starts = default_scoring_cases, std::uint64_t first_start = 1,
                         const Interrupt& interrupt = never_interrupt);

}  // namespace strider
