#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tsp/parent.hpp"
#include "gp/problems/tsp/state.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {

ProblemEntry tsp_problem() {
  return make_entry<tsp::Tsp>(
      {.name = "tsp",
       .summary = "the shortest tour through all cities",
       .input = "a TSPLIB file, a CSV of points, roads or distances, or random:N",
       .engine = "brood",
       .presets = {{"textbook",
                    {{"engine", "hill"},
                     {"all_pairs", "true"},
                     {"start", "random"},
                     {"sideways", "0"},
                     {"sample", "1000000"},
                     {"restarts", "0"}}}},
       .largest_solution_file = 256 * megabyte,
       .open = open_instance});
}

}  // namespace strider
