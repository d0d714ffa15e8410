#pragma once

#include "gp/evaluate/evaluator.hpp"
#include "gp/operators/tuning.hpp"

namespace strider {

/// How a child is made from its parents.
struct Breeding {
  enum class Mix : std::uint8_t {
    each_by_chance,  ///< crossed with the chance `crossover`, then mutated with `mutation`
    one_or_other,    ///< crossed with the chance `crossover`, or else mutated
    always_mutated,  ///< crossed with the chance `crossover`, and then mutated
    only_crossed,
    only_mutated,
  };

  Mix mix = Mix::each_by_chance;
  double crossover = 0;
  double mutation = 1;
  TuningSettings tuning;
};

/// Gives a parent at each call, as a Selector does.
using Select = std::function<const Individual&(Rng&)>;

/// Makes one child: selects its parents, applies variations that are drawn by weight, has it tuned
/// if that is wanted, and stamps its origin. Call it in a slot of `evaluator`, with that slot's own
/// stream. Returns the generator, for whatever else the slot draws.
Rng breed(Individual& child, const Select& select, const Breeding& breeding, Evaluator& evaluator,
          const Cases& cases, Stream stream);

/// One of the problem's variations with so many parents, drawn by weight.
const Variation& draw_variation(const AnyProblem& problem, int parents, Rng& rng);

/// Applies the variation of this name, if the problem has one. Returns its bit of Origin::made_by.
std::uint64_t vary(AnySolution& child, std::string_view name, const AnyProblem& problem,
                   const Variation::Inputs& inputs);

/// Applies a mutation that is drawn by weight. Nothing is tuned.
void mutate(AnySolution& solution, const AnyProblem& problem, Rng& rng);

/// Makes member number `slot` of a first population: the seeds, then their mutants up to half of
/// the population, and random solutions for the rest. Returns the slot's generator.
Rng found(Individual& member, std::span<const AnySolution> seeds, std::size_t slot,
          std::size_t population, const AnyProblem& problem, Stream stream);

}  // namespace strider
