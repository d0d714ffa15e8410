#include "gp/run/island.hpp"

namespace strider {

IslandSettings IslandSettings::read(Options& options) {
  return {options.integer("islands", 1, {1, 4096}, "searches that run side by side"),
          options.integer<std::uint64_t>("migration_interval", 10, {1, 1'000'000'000},
                                         "generations between migrations"),
          options.integer<std::size_t>("migrants", 2, {0, 10'000},
                                       "best members that each island sends to the next")};
}

Island::Island(const SearchPlan& plan, int number, ThreadPool& pool, const Interrupt& interrupt)
    : problem_(*plan.problem),
      noisy_(problem_.abilities().noisy),
      alone_(plan.islands.count == 1),
      seeds_(plan.seeds),
      trace_(number == 0 ? plan.trace.get() : nullptr),
      evaluator_(problem_, pool, interrupt),
      engine_(plan.make_engine(
          {problem_, evaluator_, Stream(plan.seed) / number, plan.seeds, trace_})) {}

void Island::advance(const Round& round) {
  if (engine_->finished()) return;
  if (noisy_ && round.number == 0) {
    // So that a run never ends worse than it began, whatever the engine makes of its seeds.
    for (const AnySolution& seed : seeds_) referee_.challenge(seed, evaluator_, 1);
  }
  engine_->advance(round);
  if (trace_ != nullptr) trace_->show(round.number + 1, engine_->population());
  // The round may still be abandoned, in validation or on another island.
  if (round.number == 0 && (noisy_ || !alone_))
    evaluator_.salvage({engine_->best(), engine_->best_cost()});
  if (noisy_) referee_.review(*engine_, evaluator_, round.number + 1);
}

IslandStatus Island::status(bool with_census) const {
  const double best = engine_->best_cost();
  IslandStatus status{.tally = evaluator_.tally(),
                      .best_cost = best,
                      .champion_cost = noisy_ ? referee_.champion().cost : best,
                      .champion_merit = noisy_ ? referee_.merit() : best,
                      .champion_generation = referee_.champion().generation,
                      .work_per_case = referee_.work_per_case(),
                      .front_size = engine_->front().size(),
                      .finished = engine_->finished()};
  if (!with_census) return status;
  if (const auto population = engine_->population(); !population.empty()) {
    status.census = Census::of(population, problem_);
  } else {
    const std::size_t size = problem_.abilities().grows ? problem_.size(engine_->best()) : 0;
    status.census = {best, static_cast<double>(size), 1};
  }
  return status;
}

Champion Island::champion() const {
  return noisy_ ? referee_.champion() : Champion{engine_->best(), engine_->best_cost()};
}

std::string Island::save() {
  std::ostringstream stream;
  Writer writer(stream);
  serialize(Archive(writer));
  return std::move(stream).str();
}

void Island::load(std::string bytes) {
  SolutionReader reader(std::move(bytes), problem_.blank());
  serialize(Archive(reader));
}

void Island::serialize(Archive archive) {
  engine_->serialize(archive);
  referee_.serialize(archive);
  // Last, because an engine may evaluate while it rebuilds its caches.
  archive.section("tally", 1);
  archive(evaluator_.tally());
}

}  // namespace strider
