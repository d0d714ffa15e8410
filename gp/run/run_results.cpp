// What a run keeps and gives: its history, its checkpoints and its answer.

#include <algorithm>

#include "gp/core/files.hpp"
#include "gp/run/publish.hpp"
#include "gp/run/run.hpp"
#include "gp/run/verdict.hpp"
#include "gp/store/format_1.hpp"
#include "gp/store/generations.hpp"

namespace strider {

void Run::restore(Checkpoint checkpoint) {
  generation_ = checkpoint.generation;
  last_checkpoint_ = checkpoint.seconds;
  clock_.add_earlier(checkpoint.seconds);
  out_of_time_ = checkpoint.out_of_time;
  if (generation_ > 0) history_ = std::move(checkpoint.history);
  migrate_solutions(checkpoint, problem_);
  pedigree_.load(std::move(checkpoint.pedigree));
  for (const auto& [text, cost, generation] : checkpoint.hall_of_fame)
    hall_.add({problem_.presenter.parse({"the checkpoint", text}), cost, generation});
  if (!islands_.open(std::move(checkpoint.islands), generation_) && cluster_.is_leader()) {
    print_notice(
        "The engine has changed since this run was saved. It goes on from the run's champion and "
        "population.\n");
  }
  if (generation_ > 0) statuses_ = islands_.survey(false);
  if (generation_ > 0 && noisy_) {
    const auto& rows = history_.rows();
    const auto row = std::ranges::lower_bound(rows, statuses_[leading_island()].champion_generation,
                                              {}, &HistoryRow::generation);
    last_gain_ = row == rows.end() ? checkpoint.seconds : row->seconds;
  }
  earlier_work_ = progress().tally.work;
  const Champion best = generation_ > 0 ? champion() : Champion();
  const std::vector<Individual> restored_front = front();
  if (keeper_) keeper_->recall(best, hall_, restored_front);
}

void Run::record_births() {
  if (noisy_ && is_kept_generation(generation_)) publish_population();
  islands_.report_births(pedigree_, generation_);
  for (std::size_t island = 0; const IslandStatus& status : statuses_) {
    if (!noisy_ || status.champion_generation == generation_)
      pedigree_.crown(island, status.best_id);
    ++island;
  }
  if (pedigree_.is_full()) pedigree_.keep_only(islands_.living());
}

void Run::publish_population() {
  constexpr std::size_t most_members = 100;
  constexpr std::size_t most_bulk = 100'000;
  const std::size_t bulk = bulk_of(islands_.champion_of(leading_island()).solution, problem_);
  const std::vector<Individual> members =
      islands_.sample(std::clamp(most_bulk / (bulk + 1), 1UZ, most_members), generation_ == 1);
  if (folder_ != nullptr)
    publish_generation(*folder_, problem_, members, {plan_.engine_name, plan_.seed, generation_});
}

/// For a window that follows the run. A long run changes slowly, and is spared the writing.
void Run::publish_glimpse() {
  next_glimpse_ = clock_.seconds() + std::max(1.0, clock_.seconds() / 100);
  add_history_row();
  if (!is_kept_generation(generation_)) publish_population();
  if (folder_ != nullptr) folder_->write(run_files::history, history_.csv());
}

void Run::add_history_row() {
  statuses_ = islands_.survey(true);
  const auto average = [&](double PopulationSummary::* figure) {
    double sum = 0;
    for (const IslandStatus& status : statuses_) sum += *status.summary.*figure;
    return sum / static_cast<double>(statuses_.size());
  };
  const Progress now = progress();
  const double best = std::ranges::min(statuses_, {}, &IslandStatus::best_cost).best_cost;
  HistoryRow row{generation_, now.seconds, now.tally.evaluations, measure_.value(best),
                 measure_.value(average(&PopulationSummary::mean_cost))};
  if (noisy_) row.validation = now.value;
  if (problem_.abilities().grows) row.size = average(&PopulationSummary::mean_size);
  row.diversity = average(&PopulationSummary::diversity);
  history_.add(row);
}

Champion Run::champion() const {
  Champion best;
  if (generation_ > 0) best = islands_.champion_of(leading_island());
  if (generation_ == 0 && (signal_ == 0 || problem_.objective.slow)) best = islands_.stand_in();
  // What has no defined cost is no solution. A noisy stand-in has merely not been validated.
  if (best.cost == no_cost && (generation_ > 0 || !noisy_)) return {};
  return best;
}

std::vector<Individual> Run::front() const {
  if (problem_.has_trade_offs()) return islands_.front();
  if (generation_ == 0 || statuses_[leading_island()].champion_cost == no_cost) return {};
  return islands_.front();
}

/// Measures what closing_seconds() needs to know.
void Run::rehearse_closing() {
  if (recipe_) {
    std::ignore = timed_snapshot();
    const double before = clock_.seconds();
    std::ignore = islands_.store(true);
    storing_seconds_ = clock_.seconds() - before;
  }
  clock_.agree(cluster_);
  const double began = clock_.seconds();
  std::ignore = champion();
  finishing_seconds_ = clock_.seconds() - began;
  if (noisy_ || !problem_.presenter.finish || statuses_[leading_island()].front_size == 0) return;
  // A front's members may take far longer than a small champion.
  constexpr std::size_t tried = 4;
  const double before = clock_.seconds();
  for (Individual& member : islands_.sample(tried, false))
    problem_.presenter.finish(member.solution);
  finishing_seconds_ = std::max(*finishing_seconds_, (clock_.seconds() - before) / tried);
}

Champion Run::publish_best() {
  constexpr double shortest_interval = 1;  // s
  constexpr double largest_share = 0.02;   // of the time, which limits a large solution
  const double began = clock_.seconds();
  Champion best = champion();
  if (keeper_) best = keeper_->keep_best(std::move(best), hall_, generation_, progress().tally);
  champion_is_published_ = true;
  const double spent = noisy_ ? 0 : clock_.seconds() - began;
  next_publication_ = began + std::max(shortest_interval, spent / largest_share);
  return best;
}

std::vector<Individual> Run::publish_front() {
  if (!noisy_) return keeper_ ? keeper_->keep_front(front()) : front();
  const std::vector<Individual> sizes = front();
  if (folder_ != nullptr) publish_sizes(*folder_, plan_, sizes, generation_);
  return {};
}

void Run::save_checkpoint() {
  last_checkpoint_ = clock_.seconds();
  if (!recipe_) return;
  if (generation_ > 0) add_history_row();
  Checkpoint checkpoint{*recipe_, generation_, clock_.seconds(), out_of_time_, history_};
  for (const auto& [solution, cost, generation] : hall_.members())
    checkpoint.hall_of_fame.push_back({problem_.presenter.print(solution), cost, generation});
  checkpoint.islands = islands_.store(generation_ > 0);
  if (generation_ > 0) {
    pedigree_.keep_only(islands_.living());
    pedigree_.leader = leading_island();
    checkpoint.pedigree = pedigree_.save();
    if (noisy_ && !is_kept_generation(generation_)) publish_population();
  }
  std::vector<MapCell> map = islands_.map();
  if (folder_ != nullptr) {
    folder_->write_checkpoint(checkpoint, settings_.budget.seconds || signal_ != 0);
    publish_map(*folder_, plan_, std::move(map), generation_);
  }
}

/// Saves what it can after the objective has thrown. Without a snapshot the engine is in mid round,
/// so the last checkpoint stands, and only the best solution is newer.
void Run::rescue(std::vector<std::string> snapshot) {
  if (folder_ == nullptr || cluster_.size() > 1) return;  // the other ranks would not join in
  try {
    const bool can_undo = !snapshot.empty();
    if (can_undo) islands_.restore(std::move(snapshot), true);
    if (generation_ > 0) statuses_ = islands_.survey(false);
    if (publish_best().solution.empty()) return;
    publish_front();
    if (can_undo && generation_ > 0) save_checkpoint();
    print_notice("The best solution so far is in " + (folder_->path() / run_files::best).string() +
                 '\n');
  } catch (const std::exception&) {
    return;  // the first exception is the one to tell
  }
}

Result Run::conclude(Stop stop, Champion best, std::vector<Individual> front) {
  Result result{progress(), stop, signal_};
  result.doubts = measure_.doubts;
  if (stop == Stop::optimum && !result.doubts.empty()) result.stop = Stop::bound;
  if ((generation_ > 0 || cut_tally_) && best.solution.empty())
    result.value = measure_.value(no_cost);
  result.front = std::move(front);
  if (!cluster_.is_leader() || best.solution.empty()) return result;

  Provenance provenance = provenance_of(plan_, best);
  const auto is_stopped = [this] { return pending_signal() != 0; };
  if (noisy_) {
    provenance.score = final_score(problem_, best.solution, pool_, is_stopped);
    result.value = provenance.score ? provenance.score->mean : measure_.value(best.cost);
    if (!provenance.score) result.signal = pending_signal();
    if (!provenance.score && !provenance.validation) return result;
  } else {
    result.value = measure_.value(checked_cost(problem_, best));
  }
  if (keeper_ && provenance.score) keeper_->keep_score(best, provenance);
  if (provenance.score && !islands_.parent().empty()) {
    const bool is_parent = to_bytes(best.solution) == to_bytes(islands_.parent());
    result.parent_score =
        is_parent ? provenance.score : final_score(problem_, islands_.parent(), pool_, is_stopped);
  }
  result.provenance = std::move(provenance);
  result.solution = std::move(best.solution);
  if (generation_ > 0) result.facts = islands_.facts();
  result.seconds = clock_.seconds();
  return result;
}

}  // namespace strider
