#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/sat/dimacs.hpp"
#include "gp/problems/sat/max_sat.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {

ProblemEntry sat_problem() {
  using namespace sat;
  ProblemEntry entry = make_entry<Sat>(
      {.name = "sat",
       .summary = "satisfy the clauses of a Boolean formula, or the most by weight",
       .input = "a DIMACS CNF or WCNF file, or random:N",
       .engine = "focused",
       .largest_solution_file = 256 * megabyte,
       .open = open_instance,
       // Deductions would change a start that goes against them, perhaps for the worse.
       .inherit = [](const Source&, Options& options) { options.suggest("simplify", "none"); }});
  entry.configure = [](Options& options) -> ProblemLoader {
    return [settings = Sat::Settings::read(options)](const Source& input) {
      return (is_weighted(input) ? make_loader<MaxSat>(settings)
                                 : make_loader<Sat>(settings))(input);
    };
  };
  return entry;
}

}  // namespace strider
