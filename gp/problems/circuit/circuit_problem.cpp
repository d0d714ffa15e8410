#include "gp/problems/circuit/circuit_problem.hpp"

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/tree/pruner.hpp"

namespace strider {
namespace {

/// In the order of Gate.
const std::vector<std::string> gate_names{"and", "or", "not", "if", "nand", "nor", "xor"};

/// Every gate can be read from a file, but the search uses only the chosen ones.
PrimitiveSet circuit_language(const std::vector<std::string>& inputs,
                              std::span<const Gate> chosen) {
  PrimitiveSet language{.types = {"bool"}, .inputs = static_cast<int>(inputs.size())};
  for (const std::string& name : gate_names) {
    const auto gate = static_cast<Gate>(language.primitives.size());
    language.primitives.push_back({.name = name,
                                   .operation = Operation::own,
                                   .result = 0,
                                   .arguments = std::vector<Type>(arity_of(gate)),
                                   .frequency = std::ranges::contains(chosen, gate) ? 1 : 0});
  }
  for (int slot = 0; const std::string& name : inputs)
    language.primitives.push_back({name, Operation::input, 0, {}, slot++});
  return language;
}

}  // namespace

CircuitProblem::Settings CircuitProblem::Settings::read(Options& options, std::string_view gates) {
  const std::string known = join(gate_names, ", ");
  std::vector<Gate> chosen;
  for (const PrimitiveId id : read_primitives(options, "gates", gates, gate_names,
                                              "what circuits are made of, from " + known))
    chosen.push_back(static_cast<Gate>(id));
  if (chosen.empty()) options.refuse("gates", "name at least one of " + known);
  return {chosen, BreederSettings::read(options, false),
          options.optional_real(
              "drift", {0, 1},
              "share of mutations that insert or drop a gate; 0.5 for a hard function, else 0")};
}

CircuitProblem::CircuitProblem(const std::vector<std::string>& inputs,
                               const std::function<bool(std::uint32_t)>& function, bool is_hard,
                               const Settings& settings)
    : TreeProblem(circuit_language(inputs, settings.gates), {0}, settings.breeding),
      table_(static_cast<int>(inputs.size()), function),
      is_hard_(is_hard),
      drift_(settings.drift.value_or(is_hard ? 0.5 : 0)) {}

void CircuitProblem::mutate(Forest& circuit, Rng& rng) const {
  const bool has_drifted =
      drift_ > 0 && rng.chance(drift_) &&
      breeder().mutate(circuit[0], rng.chance(0.5) ? Mutation::insert : Mutation::drop, rng);
  if (!has_drifted) TreeProblem::mutate(circuit, rng);
}

void CircuitProblem::suggest(Options& options) const {
  // A stop may have to wait for the end of a round.
  const std::int64_t affordable = (std::int64_t{1} << 25) / table_.cases_run();
  options.suggest("round", std::to_string(std::clamp<std::int64_t>(affordable, 16, 4096)));
  options.suggest("population", std::to_string(std::clamp<std::int64_t>(affordable, 100, 500)));
  options.suggest("crossover", "0.9");
  if (!is_hard_) return;
  // Gates that do nothing yet must pile up, which `pareto` does not allow.
  options.suggest("engine", "hill");
  options.suggest("hill.sideways", "1000000");
}

void CircuitProblem::finish(Forest& circuit) const {
  constexpr double most_work = 1e10;  // gates times cases; about 30 ms
  const auto nodes = static_cast<double>(circuit[0].size());
  if (nodes * nodes * static_cast<double>(table_.cases_run()) > most_work) return;
  const std::int64_t needed = table_.matches(circuit[0]);
  circuit[0] = prune(circuit[0], language(),
                     [&](const Tree& tree) { return table_.matches(tree) >= needed; });
}

}  // namespace strider
