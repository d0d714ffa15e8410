#include "gp/operators/tuning.hpp"

#include "gp/operators/tuner.hpp"

namespace strider {

TuningSettings TuningSettings::read(Options& options, const Abilities& abilities) {
  if (!abilities.tunable) return {};
  return {options.real("tuned_share", 0, {0, 1}, "share of the children whose constants are tuned"),
          options.integer<std::uint64_t>("tuning_evaluations", 50, {1, longest_count},
                                         "about what CMA-ES spends on each of them")};
}

void tune(AnySolution& solution, const TuningSettings& settings, Evaluator& evaluator,
          const Cases& cases, Rng& rng) {
  const AnyProblem& problem = evaluator.problem();
  evaluator.nest([&](Evaluator& inner) {
    const auto count = [&] {
      inner.check_limit();
      ++inner.tally().evaluations;
    };
    if (problem.parameters.fit) return problem.parameters.fit(solution, count);
    if (!problem.parameters.get) return;
    Tuner tuner(problem, solution, 0.2);
    if (tuner.dimensions() == 0) return;
    Individual untuned = solution;  // so that an exact problem's child never gets worse
    if (!problem.objective.noisy) inner.evaluate({&untuned, 1}, cases);
    while (inner.tally().evaluations < settings.evaluations)
      tuner.advance(inner, Cma::default_population(tuner.dimensions()), cases, Stream(rng()));
    solution = problem.objective.noisy ? tuner.centre(problem) : inner.record().solution;
  });
}

}  // namespace strider
