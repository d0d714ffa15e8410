#include "gp/engines/local_search.hpp"

#include <algorithm>

namespace strider {

LocalSearch LocalSearch::read(Options& options, const Abilities& abilities,
                              std::span<const EngineEntry> engines) {
  std::vector<std::string> names{"none"};
  for (const EngineEntry& engine : engines) {
    if (engine.is_local && engine.fits(abilities)) names.push_back(engine.name);
  }
  const std::string name = options.word("local", "none", names,
                                        "an engine that improves every child; its options apply");
  const auto evaluations =
      options.integer<std::uint64_t>("local_evaluations", abilities.noisy ? 16 : 1000,
                                     {1, longest_count}, "that engine's budget for each child");
  if (name == "none") return {};
  options.suggest("restarts", "0");  // a restart would forget the child
  return {
      std::ranges::find(engines, name, &EngineEntry::name)->configure(options, abilities, engines),
      evaluations};
}

void LocalSearch::improve(AnySolution& solution, Evaluator& evaluator, Stream stream,
                          std::uint64_t budget, double target_cost) const {
  evaluator.nest([&](Evaluator& inner) {
    inner.check_limit();
    const auto engine = make_engine({inner.problem(), inner, stream, {&solution, 1}});
    Round round{0, std::min(budget, inner.limit()),
                std::max(target_cost, inner.problem().objective.lowest_cost())};
    const Meter meter{inner.tally(), budget, round.target_cost};
    for (; round.number == 0 || (!engine->finished() && meter.allows(engine->best_cost()));
         ++round.number) {
      inner.check_interrupt();
      inner.check_limit();
      engine->advance(round);
      if (inner.limit() != unlimited) inner.offer({engine->best(), engine->best_cost()});
    }
    solution = engine->prefers(inner.record()) ? inner.record().solution : engine->best();
  });
}

}  // namespace strider
