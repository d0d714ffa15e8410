#include "sim/walker_problem.hpp"

#include <algorithm>
#include <cmath>

#include "gp/search/make_entry.hpp"
#include "gp/tree/printer.hpp"
#include "sim/episode.hpp"
#include "sim/start.hpp"
#include "sim/walker_file.hpp"

namespace strider {

WalkerProblem::Settings WalkerProblem::Settings::read(Options& options) {
  return {Physics::read(options), BreederSettings::read(options),
          options.real("fall_penalty", 0.25, {0, 1},
                       "share of its result that a fall costs in training")};
}

WalkerProblem::WalkerProblem(const Settings& settings)
    : settings_(settings),
      breeder_(walker_language(), {walker_roots.begin(), walker_roots.end()}, settings.breeding) {}

Measure WalkerProblem::measure() const {
  return {.name = "score",
          .unit = physics().unit(),
          .maximised = true,
          .cases = "starts",
          .failures = "falls"};
}

Outcome WalkerProblem::evaluate(const Forest& programs, const Trial& trial) const {
  Physics physics = settings_.physics;
  physics.seconds *= trial.effort;
  const Episode episode =
      run_episode(compile(programs, walker_language()), physics,
                  start_number(trial.purpose, trial.index), [&](const Frame& frame) {
                    if (frame.step % 64 == 63) trial.interrupt->check();
                    return true;
                  });
  const double value = episode.value(physics) / trial.effort;
  constexpr double busiest_crossing_rate = 6;  // per second
  const double steps = std::max(episode.steps, 1);
  const double crossing_rate = episode.leg_crossings / steps * physics.control_rate;
  return {.cost = -value,
          .penalty = episode.fell ? settings_.fall_penalty * std::abs(value) : 0,
          .failed = episode.fell,
          .behaviour = {episode.steps_in_air / steps,
                        std::min(crossing_rate / busiest_crossing_rate, 1.0)},
          .work = static_cast<std::uint64_t>(steps)};
}

std::string WalkerProblem::print(const Forest& programs) {
  return to_sexpr(programs, walker_language());
}

Forest WalkerProblem::parse(const Source& source) { return parse_walker(source).programs; }

std::string WalkerProblem::file(const Forest& programs, const Provenance& provenance) const {
  return print_walker(programs, physics(), provenance);
}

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
                       {"constant_mutation", "1"}};
  return make_entry<WalkerProblem>(
      {.name = "walker",
       .summary = "programs that drive a stick figure as far as they can",
       .engine = "ga",
       .default_seconds = 60,
       .presets = {{"classic", classic}},
       .largest_solution_file = largest_walker_file});
}

}  // namespace strider
