#include "sim/walker_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/search/make_entry.hpp"
#include "gp/tree/constants.hpp"
#include "gp/tree/parser.hpp"
#include "gp/tree/printer.hpp"
#include "gp/tree/responses.hpp"
#include "sim/episode.hpp"
#include "sim/gallery.hpp"
#include "sim/sensor_samples.hpp"
#include "sim/start.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

/// The body's X is left out, since the feet's fix it. Its height is measured from where it stands,
/// or its weight would do the same as the sum's constant.
std::vector<Tree> summed_inputs(const Physics& physics) {
  const std::string text = fmt::format(
      "(X(N 1)) (X(N 2)) (-(Y(N 0))(R {})) (Y(N 1)) (Y(N 2))"
      "(U(N 0)) (U(N 1)) (U(N 2)) (V(N 0)) (V(N 1)) (V(N 2))",
      physics.leg_length);
  return parse_forest({"inputs", text}, walker_language(), std::vector(11, real_type));
}

/// The two legs are alike in every setting. When they change places, so do the feet's programs,
/// and the angle between them changes its sign.
Mirror exchange_of_legs() { return {.indices = {0, 2, 1}, .trees = {0, 2, 1}}; }

void inherit_physics(const Source& walker, Options& options) {
  for (const auto& [key, value] : parse_walker(walker).physics.changes())
    options.suggest(key, value);
}

Behaviour gait_of(const Episode& episode, const Physics& physics) {
  constexpr double busiest = 6;  // leg crossings a second
  const double steps = std::max(episode.steps, 1);
  const double crossing_rate = episode.leg_crossings / steps * physics.control_rate;
  return {episode.steps_in_air / steps, std::min(crossing_rate / busiest, 1.0)};
}

/// Fast gaits learn to use the solver's error unless they meet more than one size of step. A search
/// that has only just begun can afford little of that, and gets no further than the first cases.
int training_fineness(std::uint64_t index) { return index % (index < 200 ? 4 : 2) == 1 ? 2 : 1; }

bool is_checked_finely(const Trial& trial) {
  return trial.purpose == Purpose::validation && trial.index >= 32 && trial.index % 2 == 1;
}

}  // namespace

WalkerProblem::Settings WalkerProblem::Settings::read(Options& options) {
  return {
      Physics::read(options), ControllerSettings::read(options),
      options.real("fall_penalty", 0.5, {0, 1},
                   "share of its result that a fall costs in training"),
      options.flag("fine_training", true, "train and validate with more sub-steps too")};
}

WalkerProblem::WalkerProblem(const Settings& settings)
    : settings_(settings),
      breeder_(walker_language(), real_type, exchange_of_legs(), typical_sensors(settings.physics),
               settings.breeding),
      grower_(walker_language(), breeder_.trees(), real_type, summed_inputs(settings.physics)) {}

std::vector<Variation> WalkerProblem::variations() const {
  using In = const Variation::Inputs&;
  const auto mutation = [this](const char* name, double weight, auto member) {
    return make_variation<Forest>(name, 1, weight, [this, member](Forest& child, In in) {
      (breeder_.*member)(child, in.rng, in.room);
    });
  };
  const auto crossover = [this](const char* name, double weight, auto member) {
    return make_variation<Forest>(name, 2, weight, [this, member](Forest& child, In in) {
      (breeder_.*member)(child, in.mate.as<Forest>(), in.rng, in.room);
    });
  };
  // Plain GP has only the first of each kind.
  const double symmetry = settings_.breeding.symmetry > 0 ? 0.02 : 0;
  const double splicing = settings_.breeding.merges ? 1 : 0;
  return {mutation("mutate", 1, &ControllerBreeder::mutate),
          mutation("mutate one side", symmetry, &ControllerBreeder::mutate_one_side),
          mutation("mirror", symmetry, &ControllerBreeder::mirror),
          crossover("cross", 1, &ControllerBreeder::cross),
          crossover("splice", splicing, &ControllerBreeder::splice),
          make_variation<Forest>(
              "found", 1, 0,
              [this](Forest& child, In in) { child = breeder_.random(in.rng, in.room); }),
          make_mutation<Forest>("drop", 0,
                                [this](Forest& child, Rng& rng) { breeder_.drop(child, rng); })};
}

Measure WalkerProblem::measure() const {
  return {.name = "score",
          .unit = physics().unit(),
          .maximised = true,
          .cases = "starts",
          .failures = "falls",
          .behaviour = {"time in the air", "leg crossings"}};
}

Outcome WalkerProblem::evaluate(const Forest& programs, const Trial& trial) const {
  const Code code = compile(programs, walker_language());
  std::uint64_t work = 0;
  const auto run = [&](int fineness, int overtime) {
    Physics simulated = physics();
    simulated.substeps *= fineness;
    const Episode episode = run_episode(
        code, simulated, start_number(trial.purpose, trial.index),
        [&](const Frame& frame) {
          if (frame.step % 64 == 63) trial.interrupt->check();
          return true;
        },
        overtime);
    work += static_cast<std::uint64_t>(1 + episode.steps + episode.overtime_steps) * fineness;
    return episode;
  };
  const bool trains_finely = settings_.fine_training && trial.purpose == Purpose::training;
  const int overtime = static_cast<int>((trial.effort - 1) * physics().steps());
  const Episode episode = run(trains_finely ? training_fineness(trial.index) : 1, overtime);
  const double value = episode.value(physics());
  // A fall in overtime costs less the later it comes, so that there is a slope to climb.
  double blame = episode.fell ? 1 : 0;
  if (!episode.fell && episode.overtime_steps < overtime)
    blame = 1 - 0.7 * episode.overtime_steps / overtime;
  double penalty = blame * settings_.fall_penalty * std::abs(value);
  if (settings_.fine_training && is_checked_finely(trial)) {
    constexpr double tolerated = 0.05;  // of the result
    const double lost = value - run(4, 0).value(physics()) - tolerated * std::abs(value);
    penalty += 2 * std::max(lost, 0.0);  // for this start and the one before it
  }
  return {.cost = -value,
          .penalty = penalty,
          .failed = episode.fell,
          .behaviour = gait_of(episode, physics()),
          .work = work};
}

std::vector<Parameter> WalkerProblem::parameters(const Forest& programs) const {
  const Forest essence = breeder_.essence(programs);
  const std::vector<double> values = constants_of(essence, walker_language());
  const std::vector<double> scales = constant_scales(
      essence, walker_language(),
      std::array{recorded_sensors(programs, physics()), typical_sensors(physics())});
  std::vector<Parameter> parameters(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) parameters[i] = {values[i], scales[i]};
  return parameters;
}

void WalkerProblem::set_parameters(Forest& programs, std::span<const double> values) const {
  Forest essence = breeder_.essence(programs);
  set_constants(essence, walker_language(), values);
  programs = breeder_.expressed(std::move(essence));
}

ProbeOf<Forest> WalkerProblem::probe(const Forest& model) const {
  Samples met = recorded_sensors(model, physics());
  Samples typical = typical_sensors(physics());
  // These few are enough for a fit, whose time grows with them.
  met.resize(std::min<std::size_t>(met.size(), 160));
  typical.resize(40);
  return {[this](const Forest& programs) {
            return constants_of(breeder_.essence(programs), walker_language());
          },
          Responses(model, walker_language(), std::move(met), typical)};
}

void WalkerProblem::widen(Forest& programs) const {
  // More terms on each side alone would end a symmetry.
  if (!programs.empty() && breeder_.is_half(breeder_.essence(programs))) return;
  programs.resize(walker_nodes, make_constant(*walker_language().find("R"), 0));
  grower_.widen(programs, max_size());
}

void WalkerProblem::finish(Forest& programs) const {
  constexpr std::size_t largest = 3000;  // nodes; a stop must not wait for more
  if (node_count(programs) > largest) return;
  const auto responses = probe(programs).responses;
  Forest essence = breeder_.tidied(breeder_.essence(programs));
  round_constants(essence, walker_language(),
                  [&](const Forest& trees) { return responses(breeder_.expressed(trees)); });
  breeder_.accept(programs, breeder_.tidied(std::move(essence)), 0);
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
                       {"constant_mutation", "1"},
                       {"founder_terms", "0"},
                       {"symmetry", "0"},
                       {"merge_terms", "false"},
                       {"max_size", "900"},
                       {"max_depth", "17"}};
  return make_entry<WalkerProblem>(
      {.name = "walker",
       .summary = "programs that drive a stick figure as far as they can",
       .engine = "hybrid",
       .default_seconds = 60,
       .presets = {{"classic", classic}},
       .open_solution = open_walker,
       .inherit = inherit_physics});
}

}  // namespace strider
