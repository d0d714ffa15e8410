#include "gp/operators/reshaping.hpp"

#include <algorithm>
#include <set>

#include "gp/operators/breeding.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

/// A smaller solution, and what was lost on the way.
struct Cutting {
  AnySolution solution;
  double saved = 0;  ///< nodes
  double unlikeness = no_cost;

  [[nodiscard]] double price() const { return unlikeness * unlikeness / saved; }
};

/// The least harmful first. Fitting is dear, so only those are fitted that do least harm as they
/// are.
std::vector<Cutting> likely_drops(const AnySolution& solution, const Imitation& imitation,
                                  double lost, const AnyProblem& problem, Rng& rng) {
  const std::size_t size = problem.size(solution);
  const std::size_t fitted = size > 400 ? 2 : 16;
  std::set<std::string> seen;
  std::vector<Cutting> field;
  for (int draw = 0; draw < 128; ++draw) {
    AnySolution smaller = solution;
    vary(smaller, "drop", problem, {solution, rng});
    if (problem.size(smaller) >= size || !seen.insert(to_bytes(smaller)).second) continue;
    const auto saved = static_cast<double>(size - problem.size(smaller));
    const double unlikeness = imitation.unlikeness(smaller);
    field.push_back({std::move(smaller), saved, unlikeness});
  }
  const auto price = [&](const Cutting& one) { return one.price() - lost * lost / one.saved; };
  std::ranges::stable_sort(field, {}, price);
  field.resize(std::min(field.size(), fitted));
  for (Cutting& one : field) one.unlikeness = imitation.fit(one.solution);
  std::ranges::stable_sort(field, {}, price);
  return field;
}

/// The place of the one that does best in trials.
std::size_t race_cuttings(std::span<const Cutting> cuttings, const Cases& trials,
                          Evaluator& evaluator) {
  constexpr std::size_t most = 6;
  std::vector<Individual> field;
  for (const Cutting& one : cuttings.first(std::min(cuttings.size(), most)))
    field.emplace_back(one.solution);
  evaluator.evaluate(field, trials);
  return best_indices(field, 1)[0];
}

}  // namespace

bool can_cut(const AnyProblem& problem) {
  return problem.parameters.probe && problem.variation("drop") != nullptr;
}

void grow(Individual& child, std::span<const Individual> mates, const Growth& growth,
          const Evaluator& evaluator, Rng& rng) {
  const AnyProblem& problem = evaluator.problem();
  const auto change = [&](std::size_t room) {
    Individual changed = child;
    const bool crosses = rng.chance(growth.crossover);
    const Individual& mate = crosses ? rng.pick(mates) : child;
    const Variation& variation = draw_variation(problem, crosses ? 2 : 1, rng);
    variation.apply(changed.solution, {mate.solution, rng, room});
    changed.origin.made_by |= problem.bit_of(variation);
    if (crosses) changed.origin.parents[1] = mate.origin.id;
    return changed;
  };
  if (!problem.parameters.probe) {
    child = change(0);
    return;
  }
  constexpr double tolerance = 0.1;  // of unlikeness; less than a step of tuning
  constexpr std::size_t tries_each = 12;
  if (problem.size(child.solution) > Imitation::largest) return;
  const Imitation imitation(evaluator, child.solution);
  std::size_t constants = imitation.constants(child.solution).size();
  const std::size_t wanted = constants + growth.constants;
  const std::size_t room = can_cut(problem) ? 20 * growth.constants : 0;
  for (std::size_t tries = 0; tries < tries_each * growth.constants && constants < wanted;
       ++tries) {
    Individual changed = change(room);
    const std::size_t now = imitation.constants(changed.solution).size();
    // A change that frees many constants at once, as the end of a symmetry does, has to wait.
    if (now <= constants || now > wanted + 2) continue;
    if (imitation.fit(changed.solution) > tolerance) continue;
    child = std::move(changed);
    constants = now;
  }
}

void cut(Individual& child, std::size_t size, double tolerance, Evaluator& evaluator, Rng& rng,
         const std::optional<Cases>& trials) {
  constexpr double harmless = 0.1;  // unlikeness
  const AnyProblem& problem = evaluator.problem();
  const Variation* drop = problem.variation("drop");
  const auto is_small = [&] { return problem.size(child.solution) <= size; };
  if (problem.size(child.solution) > Imitation::largest) tolerance = 0;  // it would take too long
  if (!can_cut(problem) || (tolerance == 0 && is_small())) return;
  const Imitation imitation(evaluator, child.solution);
  for (double lost = 0; !is_small() || lost < tolerance;) {
    std::vector<Cutting> field = likely_drops(child.solution, imitation, lost, problem, rng);
    if (field.empty() || (is_small() && field[0].unlikeness >= tolerance)) return;
    const bool is_risky = trials && !is_small() && field[0].unlikeness > harmless;
    Cutting& best = field[is_risky ? race_cuttings(field, *trials, evaluator) : 0];
    child.solution = std::move(best.solution);
    child.origin.made_by |= problem.bit_of(*drop);
    lost = best.unlikeness;
  }
}

void thin(Individual& child, std::size_t size, double tolerance, Evaluator& evaluator, Rng& rng) {
  const AnyProblem& problem = evaluator.problem();
  const auto nodes = [&] { return problem.size(child.solution); };
  if (!can_cut(problem) || (tolerance == 0 && nodes() <= size)) return;
  if (problem.variation("tidy") == nullptr) return cut(child, size, tolerance, evaluator, rng);
  const Imitation imitation(evaluator, child.solution);
  std::size_t before = 0;
  do {
    before = nodes();
    imitation.thin(child.solution, size, tolerance);
  } while (nodes() > size && nodes() < before);
  cut(child, size, 0, evaluator, rng);  // what no constant's 0 removes
}

}  // namespace strider
