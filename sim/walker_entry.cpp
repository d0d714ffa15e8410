// The walker as the registry knows it.

#include "gp/search/make_entry.hpp"
#include "sim/creature_problem.hpp"
#include "sim/gallery.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

void inherit_physics(const Source& walker, Options& options) {
  for (const auto& [key, value] : physics_in(walker).changes()) options.suggest(key, value);
}

}  // namespace

ProblemEntry walker_problem() {
  const Preset classic{{"engine", "ga"},
                       {"population", "100"},
                       {"crossover", "0.9"},
                       {"mutation", "0.9"},
                       {"selection", "tournament"},
                       {"tournament", "3"},
                       {"elites", "1"},
                       {"cases", "1"},
                       {"fresh_cases", "false"},
                       {"fall_penalty", "0"},
                       {"scale_mutation", "0"},
                       {"term_mutation", "0"},
                       {"constant_mutation", "1"},
                       {"founder_terms", "0"},
                       {"symmetry", "0"},
                       {"merge_terms", "false"},
                       {"max_size", "900"},
                       {"max_depth", "17"}};
  ProblemEntry entry =
      make_entry<WalkerProblem>({.name = "walker",
                                 .summary = "programs that drive a stick figure as far as they can",
                                 .engine = "hybrid",
                                 .default_seconds = 60,
                                 .presets = {{"classic", classic}},
                                 .open_solution = open_walker,
                                 .inherit = inherit_physics});
  entry.configure = [](Options& options) {
    const auto settings = WalkerProblem::Settings::read(options);
    return options.flag("evolve_body", false, "evolve the body too, at the same mass and muscle")
               ? make_loader<CreatureProblem>(settings)
               : make_loader<WalkerProblem>(settings);
  };
  return entry;
}

}  // namespace strider
