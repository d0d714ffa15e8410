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

bool Island::advance(const Round& round) {
  if (engine_->finished()) return true;
  if (noisy_ && !seeds_.empty() && parent().empty()) referee_.choose_parent(seeds_, evaluator_);
  evaluator_.limit_to(round.may_be_cut ? round.evaluation_limit : unlimited);
  try {
    engine_->advance(round);
  } catch (const OutOfEvaluations&) {
    return false;
  }
  if (trace_ != nullptr) trace_->show(round.number + 1, engine_->population());
  // The engine's best is copied only if the round may still be undone, in validation or elsewhere.
  const bool at_risk = (round.number == 0 || round.may_be_cut) && (noisy_ || !alone_);
  if (!record_beats_engine())
    evaluator_.record() = {at_risk ? engine_->best() : AnySolution(), engine_->best_cost()};
  if (noisy_) referee_.review(*engine_, evaluator_, round.number + 1);
  return true;
}

bool Island::record_beats_engine() const {
  return !noisy_ && !evaluator_.record().solution.empty() && engine_->prefers(evaluator_.record());
}

IslandStatus Island::status(bool with_census) const {
  const double best = record_beats_engine() ? evaluator_.record().cost : engine_->best_cost();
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
  if (record_beats_engine()) return {evaluator_.record().solution, evaluator_.record().cost};
  return noisy_ ? referee_.champion() : Champion{engine_->best(), engine_->best_cost()};
}

std::string Island::save() {
  std::ostringstream stream;
  Writer writer(stream);
  serialize(Archive(writer));
  return std::move(stream).str();
}

void Island::load(std::string bytes) {
  evaluator_.limit_to(unlimited);
  SolutionReader reader(std::move(bytes), problem_.blank());
  serialize(Archive(reader));
}

void Island::serialize(Archive archive) {
  engine_->serialize(archive);
  referee_.serialize(archive);
  // Last, because an engine may evaluate while it rebuilds its caches.
  const bool has_record = archive.section("tally", 2) >= 2;
  archive(evaluator_.tally());
  if (has_record) archive(evaluator_.record());
}

}  // namespace strider
