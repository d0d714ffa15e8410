#include "sim/creature_problem.hpp"

#include <fmt/format.h>

#include "gp/core/error.hpp"
#include "sim/body_file.hpp"
#include "sim/body_mirror.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

Creature planned(Body body, Forest programs = {}) {
  std::string plan = print_inline_body(body);
  std::vector<int> twins = twins_of(body);
  return {std::move(plan), std::move(twins), std::move(body), std::move(programs)};
}

/// A donor's programs, made to fit another body.
Forest fitted(const Creature& donor, const Body& body) {
  const auto wrapped = [](std::size_t old, std::size_t now) {
    std::vector<int> heirs(old);
    for (std::size_t i = 0; i < old; ++i) heirs[i] = static_cast<int>(i % now);
    return heirs;
  };
  Forest programs(body.programs());
  const std::vector<int> nodes = wrapped(donor.body.nodes.size(), body.nodes.size());
  const std::vector<int> outputs = wrapped(donor.programs.size(), programs.size());
  for (std::size_t i = 0; i < programs.size(); ++i)
    programs[i] = repaired(donor.programs[i % donor.programs.size()], nodes, outputs);
  return programs;
}

}  // namespace

CreatureProblem::CreatureProblem(const Settings& settings)
    : settings_(settings),
      morphology_(settings.physics),
      first_(planned(settings.physics.anatomy())) {
  Options none;  // refuses the standard walker's settings, which no evolved body's file could hold
  Physics::read(none, world_of(first_));
  if (first_.body.muscle() < 1e-6) throw InputError("evolve_body: the body has no muscle to share");
}

std::shared_ptr<const WalkerProblem> CreatureProblem::walker(const Creature& creature) const {
  constexpr std::size_t most_kept = 256;
  const std::scoped_lock lock(mutex_);
  if (const auto found = walkers_.find(creature.plan); found != walkers_.end())
    return found->second;
  if (walkers_.size() == most_kept) walkers_.clear();
  Settings settings = settings_;
  settings.physics = settings.physics.with(parse_body({"a plan", creature.plan}));
  return walkers_[creature.plan] = std::make_shared<const WalkerProblem>(settings);
}

Creature CreatureProblem::random(Rng& rng) const {
  return {first_.plan, first_.twins, first_.body, walker(first_)->random(rng)};
}

void CreatureProblem::vary_programs(Creature& child, std::size_t variation,
                                    const Variation::Inputs& in) const {
  if (child.plan.empty()) child = first_;  // a founder
  const auto own = walker(child);
  const Variation change = own->variations()[variation];
  AnySolution programs = AnySolution::of(std::move(child.programs));
  const AnySolution mate =
      AnySolution::of(change.parents == 2 ? fitted(in.mate.as<Creature>(), child.body) : Forest());
  change.apply(programs, {mate, in.rng, in.room});
  child.programs = std::move(programs.as<Forest>());
}

void CreatureProblem::reshape(Creature& creature, Rng& rng) const {
  const Body& old = creature.body;
  for (int attempt = 0; attempt < Breeder::attempts; ++attempt) {
    const Reshaped shape = old.nodes.size() > 3 && rng.chance(0.4)
                               ? morphology_.with_fewer_nodes(old, rng)
                               : morphology_.with_new_limb(old, rng);
    if (!morphology_.admits(shape.body) || shape.body.programs() > max_size()) continue;
    Creature child = planned(shape.body);
    child.programs = inherited(old, creature.programs, shape, walker(child)->random(rng));
    if (size(child) > std::max(max_size(), size(creature))) {
      const Tree idle = make_constant(*walker_language().find("R"), 0);
      child.programs =
          inherited(old, creature.programs, shape, Forest(child.programs.size(), idle));
    }
    if (size(child) > std::max(max_size(), size(creature))) continue;
    creature = std::move(child);
    return;
  }
}

std::vector<Variation> CreatureProblem::variations() const {
  std::vector<Variation> all;
  for (const Variation& own : walker(first_)->variations()) {
    all.push_back(make_variation<Creature>(
        own.name, own.parents, own.weight,
        [this, index = all.size()](Creature& child, const Variation::Inputs& in) {
          vary_programs(child, index, in);
        }));
  }
  all.push_back(make_mutation<Creature>("move node", 0.2, [this](Creature& child, Rng& rng) {
    Body moved = morphology_.with_moved_node(child.body, rng);
    if (morphology_.admits(moved)) child.body = std::move(moved);
  }));
  all.push_back(make_mutation<Creature>(
      "leap", 0.03, [this](Creature& child, Rng& rng) { reshape(child, rng); }));
  return all;
}

Outcome CreatureProblem::evaluate(const Creature& creature, const Trial& trial) const {
  return run_trial(creature.programs, world_of(creature), settings_.trials, trial);
}

std::vector<Parameter> CreatureProblem::parameters(const Creature& creature) const {
  std::vector<Parameter> all =
      walker(creature)->parameters_in(creature.programs, world_of(creature));
  for (const double value : creature.proportions()) all.push_back({value, 0.3});
  return all;
}

void CreatureProblem::set_parameters(Creature& creature, std::span<const double> values) const {
  const std::vector<double> old = creature.proportions();
  const std::size_t constants = values.size() - old.size();
  walker(creature)->set_parameters(creature.programs, values.first(constants));
  // A step over a limit is shortened, so that tuning can go on along the limit.
  std::vector<double> wanted(std::from_range, values.subspan(constants));
  for (int halving = 0; halving < 4; ++halving) {
    Body body = morphology_.with_proportions(creature.body, creature.twins, wanted);
    if (morphology_.admits(body)) {
      creature.body = std::move(body);
      return;
    }
    std::ranges::transform(wanted, old, wanted.begin(),
                           [](double a, double b) { return (a + b) / 2; });
  }
}

/// The proportions count as responses, each as much as all the outputs together.
ProbeOf<Creature> CreatureProblem::probe(const Creature& model) const {
  const auto own = walker(model);  // the responses hold on to it, since the cache may not
  const ProbeOf<Forest> probe = own->probe_in(model.programs, world_of(model));
  const std::size_t outputs = probe.responses(model.programs).size();
  const std::size_t length = outputs + model.proportions().size();
  return {[this](const Creature& creature) {
            std::vector<double> constants = walker(creature)->constants(creature.programs);
            constants.append_range(creature.proportions());
            return constants;
          },
          [own, probe, length, plan = model.plan](const Creature& creature) {
            constexpr double unlike = 1e9;
            if (creature.plan != plan) return std::vector(length, unlike);
            std::vector<double> responses = probe.responses(creature.programs);
            for (const double value : creature.proportions())
              responses.push_back(value * std::sqrt(length));
            return responses;
          }};
}

void CreatureProblem::widen(Creature& creature) const {
  if (creature.plan.empty()) creature = first_;
  walker(creature)->widen(creature.programs);
}

void CreatureProblem::finish(Creature& creature) const {
  if (Body neat = rounded(creature.body); morphology_.admits(neat)) creature.body = std::move(neat);
  walker(creature)->finish_in(creature.programs, world_of(creature));
}

std::string CreatureProblem::print(const Creature& creature) const {
  return print_walker(creature.programs, world_of(creature));
}

std::string CreatureProblem::change(const Creature& parent, const Creature& child) const {
  if (parent.body.nodes.size() != child.body.nodes.size() ||
      parent.programs.size() != child.programs.size()) {
    return fmt::format("the body, from {} nodes to {}", parent.body.nodes.size(),
                       child.body.nodes.size());
  }
  return walker(child)->change(parent.programs, child.programs) +
         (parent.body == child.body ? "" : "; the body's proportions");
}

Creature CreatureProblem::parse(const Source& source) const {
  const Physics own = physics_in(source);
  Body body = own.body ? *own.body : first_.body;
  // Rounding has changed an evolved body's totals a little, and its score depends on that.
  const auto is_near = [](double a, double b) { return std::abs(a - b) <= 0.01 * b; };
  if (!is_near(body.mass(), first_.body.mass()) || !is_near(body.muscle(), first_.body.muscle()))
    body = morphology_.balanced(std::move(body));
  if (!morphology_.admits(body))
    throw InputError(source.name + ": its body is too unlike the one that this run starts from");
  Forest programs = parse_walker(source, body).programs;
  return planned(std::move(body), std::move(programs));
}

std::string CreatureProblem::file(const Creature& creature, const Provenance& provenance) const {
  return print_walker(creature.programs, world_of(creature), provenance);
}

}  // namespace strider
