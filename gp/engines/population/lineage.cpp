#include "gp/engines/population/lineage.hpp"

#include <algorithm>

#include "gp/evaluate/validator.hpp"
#include "gp/operators/breeding.hpp"

namespace strider {

LineageSettings LineageSettings::read(Options& options) {
  return {
      .population =
          options.integer<std::size_t>("population", 32, {4, 100'000}, "samples in a generation"),
      .stint = options.integer<std::uint64_t>("stint", 80, {1, 1'000'000},
                                              "generations of tuning between changes of structure"),
      .step =
          options.real("step", 0.2, {1e-9, 100}, "first standard deviation, in parameters' scales"),
      .pruning = options.real("pruning", 0.06, {0, 1},
                              "parts with less effect than this are removed before a stint"),
      .mutation = options.flag("grow_by_mutation", true, "add random subtrees before a stint"),
      .crossover =
          options.flag("grow_by_crossover", true, "add subtrees of other programs before a stint"),
      .most_cases = options.integer("cases", 4, {1, 4096},
                                    "most training cases (a walker's starts) for a sample"),
      .most_effort =
          options.real("stamina", 4, {1, 100}, "longest training run, in lengths of a scored one"),
      .survivors = options.real("survivors", 0.5, {0.01, 1},
                                "share that goes on after 1, 2, 4... cases; 1 is no racing")};
}

Cases LineageSettings::cases_for(int stints, std::uint64_t round) const {
  return {.first = round * most_cases,
          .count = std::min(1 + stints, most_cases),
          .survivors = survivors,
          .effort = std::clamp<double>(stints, 1, most_effort),
          .caution = std::min(0.2 + 0.4 * stints, full_caution)};
}

void Lineage::begin_stint(const AnyProblem& problem, const AnySolution& mate,
                          const LineageSettings& settings, Rng& rng) {
  AnySolution child = solution_;
  if (stints_ > 0) {
    if (settings.pruning > 0)
      vary(child, "shrink", problem, {mate, rng, settings.pruning * fineness()});
    vary(child, "widen", problem,
         {mate, rng});  // first, in case the size limit leaves no room for everything
    if (settings.crossover) vary(child, "adopt", problem, {mate, rng});
    if (settings.mutation) vary(child, "sprout", problem, {mate, rng});
  }
  tuner_ = Tuner(problem, widened(std::move(child), problem),
                 settings.step * fineness() * (stints_ > 0 ? 0.6 : 1));
}

std::vector<Individual> Lineage::advance(Evaluator& evaluator, const LineageSettings& settings,
                                         std::uint64_t round, Stream stream) {
  std::vector<Individual> generation = tuner_.advance(
      evaluator, static_cast<std::size_t>(static_cast<double>(settings.population) * maturity()),
      settings.cases_for(stints_, round), stream, settings.population);
  // Steps that stay large select for solutions that tolerate errors, and so for robust ones.
  tuner_.distribution().keep_spread_above(0.4 * settings.step * fineness());
  return generation;
}

double Lineage::maturity() const { return std::clamp(stints_ / 3.0, 1.0, 16.0); }

void Lineage::end_stint(AnySolution result) {
  solution_ = std::move(result);
  tuner_ = {};
  ++stints_;
}

}  // namespace strider
