#pragma once

#include <vector>

#include "gp/search/problem_entry.hpp"

namespace strider {

ProblemEntry ant_problem();
ProblemEntry color_problem();
ProblemEntry command_problem();  ///< not a classic one, since it runs what its INPUT names
ProblemEntry function_problem();
ProblemEntry hypercube_problem();
ProblemEntry jobshop_problem();
ProblemEntry multiplexer_problem();
ProblemEntry onemax_problem();
ProblemEntry parity_problem();
ProblemEntry protein_problem();
ProblemEntry puzzle_problem();
ProblemEntry qap_problem();
ProblemEntry queens_problem();
ProblemEntry regress_problem();
ProblemEntry sat_problem();
ProblemEntry tsp_problem();

inline std::vector<ProblemEntry> classic_problems() {
  return {queens_problem(), color_problem(),       qap_problem(),     jobshop_problem(),
          puzzle_problem(), hypercube_problem(),   onemax_problem(),  function_problem(),
          tsp_problem(),    sat_problem(),         protein_problem(), regress_problem(),
          ant_problem(),    multiplexer_problem(), parity_problem()};
}

}  // namespace strider
