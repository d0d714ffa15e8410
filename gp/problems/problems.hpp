#pragma once

#include <vector>

#include "gp/search/problem_entry.hpp"

namespace strider {

ProblemEntry queens_problem();

inline std::vector<ProblemEntry> classic_problems() { return {queens_problem()}; }

}  // namespace strider
