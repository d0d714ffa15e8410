#include "sim/walker_problem.hpp"

#include <algorithm>
#include <cmath>

#include "gp/tree/changes.hpp"
#include "gp/tree/constants.hpp"
#include "gp/tree/printer.hpp"
#include "gp/tree/responses.hpp"
#include "sim/body_mirror.hpp"
#include "sim/program_text.hpp"
#include "sim/sensor_samples.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

/// Node 0's X is left out, since the others' fix it. A vital node's height is measured from where
/// it stands, or its weight would do the same as the sum's constant.
std::vector<Tree> summed_inputs(const Physics& physics, const PrimitiveSet& language) {
  const Body body = physics.anatomy();
  const auto primitive = [&](const char* name) { return language.find(name).value(); };
  std::vector<Tree> inputs;
  for (PrimitiveId id = 0; const Primitive& sensor : language.primitives) {
    const PrimitiveId root = id++;
    if (sensor.operation != Operation::input || sensor.frequency == 0) continue;
    const PrimitiveId index = language.find(Operation::index, sensor.arguments[0]).value();
    for (int i = sensor.name == "X" ? 1 : 0; i < language[index].count; ++i) {
      Tree& input = inputs.emplace_back(make_tree(root, {make_constant(index, i)}));
      if (sensor.name != "Y" || !body.nodes[i].vital) continue;
      input = make_tree(primitive("-"),
                        {input, make_constant(primitive("R"), standing_height(physics, i))});
    }
  }
  return inputs;
}

ControllerBreeder breeder_for(const Physics& physics, const PrimitiveSet& language,
                              ControllerSettings settings) {
  const Body body = physics.anatomy();
  const std::optional<Mirror> mirror = mirror_of(body, twins_of(body));
  if (!mirror) settings.symmetry = 0;
  return {language, real_type, mirror.value_or(Mirror::none(body.programs())),
          typical_sensors(physics), settings};
}

/// Room for a third of the sensors in each program, and for at most eight terms.
std::size_t usual_size(const Physics& physics) {
  constexpr std::size_t term = 5;  // nodes
  if (!physics.body) return 200;
  const std::size_t sensors = 4 * physics.body->nodes.size();
  return std::max<std::size_t>(physics.body->programs() * term * std::min(sensors, 24UZ) / 3, 150);
}

}  // namespace

WalkerProblem::Settings WalkerProblem::Settings::read(Options& options, const Physics& base) {
  const Physics physics = Physics::read(options, base);
  const Senses senses = Senses::read(options, physics);
  const Body body = physics.anatomy();
  // That engine tunes a sum of all the sensors in each program, however large those are.
  const std::size_t terms = summed_inputs(physics, body_language(body, senses)).size();
  if (const std::size_t sum = 7 * terms; sum * body.programs() > 250) {
    options.suggest("cmaes.max_size", std::to_string(sum * body.programs()));
    options.suggest("cmaes.max_nodes", std::to_string(sum));
    options.suggest("cmaes.max_depth", std::to_string(terms + 8));
  }
  return {physics, senses, ControllerSettings::read(options, body.programs(), usual_size(physics)),
          TrialSettings::read(options)};
}

WalkerProblem::WalkerProblem(const Settings& settings)
    : settings_(settings),
      language_(body_language(settings.physics.anatomy(), settings.senses)),
      breeder_(breeder_for(settings.physics, language_, settings.breeding)),
      grower_(language_, breeder_.trees(), real_type, summed_inputs(settings.physics, language_)) {}

void WalkerProblem::suggest(Options& options) const {
  if (!physics().body) return;
  // More nodes mean dearer episodes, and more sensors among which tuning has to choose.
  options.suggest("hybrid.young_size", std::to_string(12 * usual_size(physics()) / 5));
  options.suggest("hybrid.sprint", "0.3");
  options.suggest("hybrid.thinning", "true");
}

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
  const double symmetry = breeder_.uses_symmetry() ? 0.02 : 0;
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
                                [this](Forest& child, Rng& rng) { breeder_.drop(child, rng); }),
          make_mutation<Forest>("tidy", 0, [this](Forest& child, Rng& /*rng*/) {
            breeder_.accept(child, breeder_.tidied(breeder_.essence(child)), 0);
          })};
}

Measure WalkerProblem::measure() const {
  return {.name = "score",
          .unit = physics().unit(),
          .maximised = true,
          .cases = "starts",
          .failures = "falls",
          .behaviour = {"time in the air", "leg crossings"},
          .behaviour_units = {{{"%", 100}, {"a second", busiest_legs}}}};
}

std::vector<Parameter> WalkerProblem::parameters_in(const Forest& programs,
                                                    const Physics& world) const {
  const Forest essence = breeder_.essence(programs);
  const std::vector<double> values = constants_of(essence, language_);
  const std::vector<double> scales =
      constant_scales(essence, language_,
                      std::array{recorded_sensors(programs, world), typical_sensors(physics())});
  std::vector<Parameter> parameters(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) parameters[i] = {values[i], scales[i]};
  return parameters;
}

void WalkerProblem::set_parameters(Forest& programs, std::span<const double> values) const {
  Forest essence = breeder_.essence(programs);
  set_constants(essence, language_, values);
  programs = breeder_.expressed(std::move(essence));
}

std::vector<double> WalkerProblem::constants(const Forest& programs) const {
  return constants_of(breeder_.essence(programs), language_);
}

ProbeOf<Forest> WalkerProblem::probe_in(const Forest& model, const Physics& world) const {
  Samples met = recorded_sensors(model, world);
  Samples typical = typical_sensors(physics());
  // These few are enough for a fit, whose time grows with them.
  met.resize(std::min<std::size_t>(met.size(), 160));
  typical.resize(40);
  return {[this](const Forest& programs) { return constants(programs); },
          Responses(model, language_, std::move(met), typical)};
}

void WalkerProblem::widen(Forest& programs) const {
  // More terms on each side alone would end a symmetry.
  if (!programs.empty() && breeder_.is_half(breeder_.essence(programs))) return;
  programs.resize(physics().anatomy().programs(), make_constant(*language_.find("R"), 0));
  grower_.widen(programs, max_size());
}

void WalkerProblem::finish_in(Forest& programs, const Physics& world) const {
  constexpr std::size_t largest = 3000;  // nodes; a stop must not wait for more
  if (node_count(programs) > largest) return;
  const auto responses = probe_in(programs, world).responses;
  Forest essence = breeder_.tidied(breeder_.essence(programs));
  round_constants(essence, language_,
                  [&](const Forest& trees) { return responses(breeder_.expressed(trees)); });
  breeder_.accept(programs, breeder_.tidied(std::move(essence)), 0);
}

std::string WalkerProblem::print(const Forest& programs) {
  return to_sexpr(programs, walker_language());
}

std::string WalkerProblem::change(const Forest& parent, const Forest& child) const {
  return describe_changes(parent, child, BodyWords(physics().anatomy()).vocabulary());
}

Remarks WalkerProblem::remarks(const Forest& /*programs*/) const {
  const std::string note = episode_note(physics());
  return {.notes = note.empty() ? "" : "episode: " + note + '\n'};
}

Forest WalkerProblem::parse(const Source& source) const {
  return parse_walker(source, physics().anatomy()).programs;
}

std::string WalkerProblem::file(const Forest& programs, const Provenance& provenance) const {
  return print_walker(programs, physics(), provenance);
}

}  // namespace strider
