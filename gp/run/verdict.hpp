#pragma once

// Every answer is scored again from scratch before it is given out.

#include <optional>

#include "gp/core/thread_pool.hpp"
#include "gp/evaluate/validator.hpp"

namespace strider {

/// An exact problem's own cost. One that is not what the search tracked is a std::logic_error.
/// A slow objective is not asked again.
double checked_cost(const AnyProblem& problem, const Champion& champion);

/// A noisy problem's score; nothing if a signal to stop leaves no time for it.
std::optional<Score> final_score(const AnyProblem& problem, const AnySolution& solution,
                                 ThreadPool& pool, const std::function<bool()>& is_stopped);

}  // namespace strider
