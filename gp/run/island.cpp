#include "gp/run/island.hpp"

#include "gp/operators/survival.hpp"

namespace strider {

IslandSettings IslandSettings::read(Options& options) {
  return {options.integer("islands", 1, {1, 4096}, "searches that run side by side"),
          options.integer<std::uint64_t>("migration_interval", 10, {1, 1'000'000'000},
                                         "generations between migrations"),
          options.integer<std::size_t>("migrants", 2, {0, 10'000},
                                       "best members that each island sends to the next")};
}

Island::Island(const SearchPlan& plan, int number, ThreadPool& pool, const Interrupt& interrupt)
    : plan_(plan),
      number_(number),
      problem_(*plan.problem),
      noisy_(problem_.objective.noisy),
      alone_(plan.islands.count == 1),
      trace_(number == 0 ? plan.trace.get() : nullptr),
      evaluator_(problem_, pool, interrupt) {
  make_engine();
}

void Island::make_engine() {
  engine_ = plan_.make_engine({problem_, evaluator_, Stream(plan_.seed) / number_,
                               inherited_.empty() ? plan_.seeds : inherited_, trace_,
                               births_ ? &*births_ : nullptr});
}

void Island::keep_births() {
  births_.emplace(problem_, evaluator_.tally().evaluations);
  make_engine();
}

bool Island::advance(Round round) {
  if (engine_->finished()) return true;
  const std::uint64_t generation = round.number + 1;
  round.number -= first_round_;
  if (noisy_ && !plan_.seeds.empty() && parent().empty())
    validator_.choose_parent(plan_.seeds, evaluator_, generation);
  evaluator_.limit_to(round.may_be_cut ? round.evaluation_limit : unlimited);
  try {
    engine_->advance(round);
  } catch (const OutOfEvaluations&) {
    return false;
  }
  if (trace_ != nullptr) trace_->show(generation, engine_->population());
  // The engine's best is copied only if the round may still be undone, in validation or elsewhere.
  const bool at_risk = (round.number == 0 || round.may_be_cut) && (noisy_ || !alone_);
  if (!record_beats_engine())
    evaluator_.record() = {at_risk ? engine_->best() : AnySolution(), engine_->best_cost()};
  // A run that has only been opened in a new release keeps its champion.
  if (round.number == 0 && !inherited_.empty()) return true;
  if (noisy_ && (validator_.is_due(evaluator_.tally().work) || engine_->finished()))
    validator_.offer(engine_->best(), evaluator_, generation);
  return true;
}

bool Island::record_beats_engine() const {
  return !noisy_ && !evaluator_.record().solution.empty() && engine_->prefers(evaluator_.record());
}

std::uint64_t Island::best_id() const {
  const bool is_seed =
      !parent().empty() && to_bytes(parent()) == to_bytes(validator_.champion().solution);
  return births_ && !is_seed ? engine_->best_id() : 0;
}

IslandStatus Island::status(bool with_summary) const {
  const double best = record_beats_engine() ? evaluator_.record().cost : engine_->best_cost();
  IslandStatus status{.tally = evaluator_.tally(),
                      .best_cost = best,
                      .champion_cost = noisy_ ? validator_.champion().cost : best,
                      .champion_merit = noisy_ ? validator_.merit() : best,
                      .champion_generation = validator_.champion().generation,
                      .best_id = best_id(),
                      .work_per_case = validator_.work_per_case(),
                      .front_size = engine_->front().size(),
                      .finished = engine_->finished()};
  if (!with_summary) return status;
  if (const auto population = engine_->population(); !population.empty()) {
    status.summary = PopulationSummary::of(population, problem_);
  } else {
    const std::size_t size = problem_.descriptors.size ? problem_.size(engine_->best()) : 0;
    status.summary = {best, static_cast<double>(size), 1};
  }
  return status;
}

Champion Island::champion() const {
  if (record_beats_engine()) return {evaluator_.record().solution, evaluator_.record().cost};
  return noisy_ ? validator_.champion() : Champion{engine_->best(), engine_->best_cost()};
}

std::string Island::save() {
  return bytes_written_by([this](Writer& writer) { serialize(Archive(writer)); });
}

void Island::load(std::string bytes) {
  evaluator_.limit_to(unlimited);
  if (births_) births().clear();
  SolutionReader reader(std::move(bytes), problem_.blank);
  serialize(Archive(reader));
}

StoredIsland Island::store(bool has_begun) {
  StoredIsland stored{evaluator_.tally().evaluations, {}, save()};
  if (!has_begun) return stored;
  const Champion best = champion();
  const auto population = engine_->population();
  std::vector<const AnySolution*> ranked{&best.solution};
  for (const std::size_t i : best_indices(population, population.size()))
    ranked.push_back(&population[i].solution);
  stored.solutions = print_first(ranked, problem_.presenter);
  return stored;
}

bool Island::open(StoredIsland stored, std::uint64_t generation) {
  try {
    load(std::move(stored.state));
    return true;
  } catch (const cereal::Exception&) {
    inherited_.clear();
  }
  for (std::string& text : stored.solutions)
    inherited_.push_back(problem_.presenter.parse({"the checkpoint", std::move(text)}));
  make_engine();
  validator_ = {};
  evaluator_.record() = {};
  evaluator_.tally() = {stored.evaluations};
  first_round_ = std::max<std::uint64_t>(generation, 1) - 1;
  if (noisy_ && !inherited_.empty()) validator_.challenge(inherited_[0], evaluator_, generation);
  if (generation > 0) std::ignore = advance({first_round_, stored.evaluations + 1});
  return false;
}

void Island::serialize(Archive archive) {
  archive.section("island", 1);
  archive(inherited_, first_round_);
  if (archive.loading() && !inherited_.empty()) make_engine();
  engine_->serialize(archive);
  validator_.serialize(archive);
  // Last, because an engine may evaluate while it rebuilds its caches.
  archive.section("tally", 1);
  archive(evaluator_.tally(), evaluator_.record());
}

}  // namespace strider
