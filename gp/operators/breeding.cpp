#include "gp/operators/breeding.hpp"

#include <stdexcept>

namespace strider {

/// One pass: each later variation takes the choice over with its share of the weight so far.
const Variation& draw_variation(const AnyProblem& problem, int parents, Rng& rng) {
  const Variation* chosen = nullptr;
  double total = 0;
  for (const Variation& variation : problem.variations) {
    if (variation.parents != parents || variation.weight <= 0) continue;
    total += variation.weight;
    if (chosen == nullptr || rng.chance(variation.weight / total)) chosen = &variation;
  }
  if (chosen == nullptr)
    throw std::logic_error(parents == 1 ? "the problem has no mutation"
                                        : "the problem has no crossover");
  return *chosen;
}

Rng breed(Individual& child, const Select& select, const Breeding& breeding, Evaluator& evaluator,
          const Cases& cases, Stream stream) {
  using enum Breeding::Mix;
  const AnyProblem& problem = evaluator.problem();
  const Breeding::Mix mix = breeding.mix;
  Rng rng(stream);
  const Individual& parent = select(rng);
  child.solution = parent.solution;
  child.origin = parent.heir(stream.key());
  bool tunes = false;
  const auto apply = [&](int parents, const Individual& mate) {
    const Variation& variation = draw_variation(problem, parents, rng);
    tunes |= variation.apply(child.solution, {mate.solution, rng}) == Tuning::wanted;
    child.origin.made_by |= problem.bit_of(variation);
  };
  const bool crosses =
      mix == only_crossed || (mix != only_mutated && rng.chance(breeding.crossover));
  if (crosses) {
    const Individual& mate = select(rng);
    child.origin.parents[1] = mate.origin.id;
    apply(2, mate);
  }
  if (mix == each_by_chance ? rng.chance(breeding.mutation) : mix == always_mutated || !crosses)
    apply(1, parent);
  if (tunes || (breeding.tuning.chance > 0 && rng.chance(breeding.tuning.chance))) {
    tune(child.solution, breeding.tuning, evaluator, cases, rng);
    child.origin.made_by |= Origin::tuning;
  }
  return rng;
}

std::uint64_t vary(AnySolution& child, std::string_view name, const AnyProblem& problem,
                   const Variation::Inputs& inputs) {
  const Variation* variation = problem.variation(name);
  if (variation == nullptr) return 0;
  variation->apply(child, inputs);
  return problem.bit_of(*variation);
}

void mutate(AnySolution& solution, const AnyProblem& problem, Rng& rng) {
  draw_variation(problem, 1, rng).apply(solution, {solution, rng});
}

Rng found(Individual& member, std::span<const AnySolution> seeds, std::size_t slot,
          std::size_t population, const AnyProblem& problem, Stream stream) {
  Rng rng(stream);
  const bool is_mutant = slot >= seeds.size() && !seeds.empty() && slot < population / 2 &&
                         problem.abilities().mutates;
  member = slot < seeds.size() || is_mutant ? seeds[slot % seeds.size()] : problem.random(rng);
  member.origin = {stream.key()};
  if (is_mutant) mutate(member.solution, problem, rng);
  return rng;
}

}  // namespace strider
