// The course of a run: its rounds, and when it stops.

#include "gp/run/run.hpp"

#include <malloc.h>

#include <algorithm>
#include <csignal>

#include "gp/run/signals.hpp"

namespace strider {

std::string name_of(Stop stop) {
  constexpr std::array names{"optimum",     "target", "engine", "generations",
                             "evaluations", "time",   "signal", "bound"};
  return names.at(static_cast<std::size_t>(stop));
}

Run::Run(const SearchPlan& plan, const RunSettings& settings, ThreadPool& pool,
         const Cluster& cluster)
    : plan_(plan),
      problem_(*plan.problem),
      noisy_(problem_.objective.noisy),
      measure_(problem_.measure),
      settings_(settings),
      pool_(pool),
      cluster_(cluster),
      clock_(settings.clock, settings.budget.seconds),
      interrupt_{[this] {
        return round_is_undoable_ &&
               (pending_signal() != 0 || (generation_ > 0 ? clock_.is_up() : clock_.is_overdue()));
      }},
      islands_(plan, cluster, pool, interrupt_),
      pedigree_(problem_) {
  clock_.add_earlier(settings.preparation_seconds);
}

void Run::keep_in(RunFolder* folder, Recipe recipe) {
  folder_ = folder;
  if (folder != nullptr) keeper_.emplace(*folder, plan_, pool_);
  if (folder != nullptr && problem_.keep_in) problem_.keep_in(folder->path(), FolderUse::search);
  recipe_ = std::move(recipe);
  islands_.keep_births();
}

Result Run::finish(const std::function<void(const Progress&)>& observe) {
  save_checkpoint();  // so that a run killed at any moment can be resumed, with this budget
  std::optional<Stop> stop;
  while (!(stop = reason_to_stop())) {
    const RoundEnd end = play_round();
    signal_ = end.signal;
    out_of_time_ = end.out_of_time;
    if (end.interrupted || end.out_of_evaluations) continue;
    record_generation();
    if (observe) observe(progress());
    if (end.out_of_time || end.signal != 0) continue;  // all is saved below
    if (end.half_time && !finishing_seconds_) rehearse_closing();
    // First, so that best.txt is never older than the checkpoint.
    if (recipe_ && (end.checkpoint_due || (end.publication_due && !champion_is_published_)))
      publish_best();
    if (end.checkpoint_due) {
      if (recipe_) publish_front();
      save_checkpoint();
      malloc_trim(0);  // or the buffers of the largest checkpoint yet would stay for good
    } else if (recipe_ && noisy_ && end.glimpse_due) {
      publish_glimpse();
    }
  }
  // The best goes first, since a launcher may follow its signal with a kill.
  Champion best = publish_best();
  std::vector<Individual> last_front = publish_front();
  if (generation_ == 0 && cut_tally_) {
    stop = goal_met_by(best.cost).value_or(*stop);
    const double value = measure_.value(best.cost);
    history_.add({0, clock_.seconds(), cut_tally_->evaluations, value, value});
  }
  // The first checkpoint stands if no generation was finished, and a resume has the whole budget.
  if (generation_ > 0 || cut_tally_) save_checkpoint();
  return conclude(*stop, std::move(best), std::move(last_front));
}

int Run::pending_signal() const { return settings_.stop.stop_requested() ? SIGINT : stop_signal(); }

int Run::leading_island() const {
  return static_cast<int>(std::ranges::min_element(statuses_, {}, &IslandStatus::champion_merit) -
                          statuses_.begin());
}

Progress Run::progress() const {
  Progress progress{generation_, clock_.seconds()};
  for (const IslandStatus& status : statuses_) progress.tally += status.tally;
  if (cut_tally_) progress.tally = *cut_tally_;
  progress.is_validation = noisy_;
  progress.last_gain = last_gain_;
  if (generation_ > 0) progress.value = measure_.value(statuses_[leading_island()].champion_cost);
  return progress;
}

Round Run::next_round() const {
  Round round{generation_};
  // A noisy problem's rounds are never cut short, since validation is tied to their ends.
  if (noisy_) return round;
  const Budget& budget = settings_.budget;
  if (budget.evaluations)
    round.evaluation_limit = (*budget.evaluations - 1) / plan_.islands.count + 1;
  round.target_cost = problem_.objective.lowest_cost();
  if (budget.target) round.target_cost = std::max(round.target_cost, measure_.cost(*budget.target));
  return round;
}

/// A round is at most a few times as large as any before it, unless its engine calls it sudden.
bool Run::evaluations_may_run_out() const {
  if (noisy_ || !settings_.budget.evaluations) return false;
  return largest_round_ == 0 || islands_.is_sudden(generation_) ||
         progress().tally.evaluations + 4 * largest_round_ >= *settings_.budget.evaluations;
}

std::optional<Stop> Run::goal_met_by(double cost) const {
  const std::optional<double> target = settings_.budget.target;
  if (cost <= problem_.objective.lowest_cost()) return Stop::optimum;
  if (target && cost <= measure_.cost(*target)) return Stop::target;
  return std::nullopt;
}

std::optional<Stop> Run::reason_to_stop() const {
  if (signal_ != 0) return Stop::signal;
  if (generation_ == 0 && cut_tally_) return Stop::evaluations;
  if (generation_ == 0) return out_of_time_ ? std::optional(Stop::time) : std::nullopt;
  const Budget& budget = settings_.budget;
  const double cost = statuses_[leading_island()].champion_cost;
  std::uint64_t evaluations = 0;
  for (const IslandStatus& status : statuses_) evaluations += status.tally.evaluations;
  if (const auto goal = goal_met_by(cost)) return goal;
  if (std::ranges::all_of(statuses_, &IslandStatus::finished)) return Stop::engine;
  if (budget.generations && generation_ >= *budget.generations) return Stop::generations;
  if (budget.evaluations && evaluations >= *budget.evaluations) return Stop::evaluations;
  if (cut_tally_) return Stop::evaluations;
  if (out_of_time_) return Stop::time;
  return std::nullopt;
}

/// What follows the last round has to fit in the budget too: the checkpoint, finishing and
/// checking the solutions, and scoring a noisy champion.
double Run::closing_seconds() const {
  constexpr double checkpoint_in_snapshots = 4;
  std::uint64_t answers = 2;  // the champion is finished, and then checked
  for (const IslandStatus& status : statuses_) answers += noisy_ ? 0 : status.front_size;
  const double saving =
      (recipe_ ? storing_seconds_ + checkpoint_in_snapshots * clock_.snapshot_seconds() : 0) +
      static_cast<double>(answers) * finishing_seconds_.value_or(0);
  if (!noisy_ || generation_ == 0) return saving;
  const auto work = static_cast<double>(progress().tally.work - earlier_work_) / cluster_.size();
  const int scored = plan_.seeds.empty() ? 1 : 2;  // the champion, and its parent
  const double scoring_work =
      scored * default_scoring_cases * statuses_[leading_island()].work_per_case;
  return saving + (work > 0 ? scoring_work * clock_.seconds_since_start() / work : 0);
}

std::vector<std::string> Run::timed_snapshot() {
  const double began = clock_.seconds();
  std::vector<std::string> snapshot = islands_.snapshot();
  clock_.note_snapshot(clock_.seconds() - began);
  return snapshot;
}

RoundEnd Run::play_round() {
  Round round = next_round();
  round.may_be_cut = evaluations_may_run_out();
  const bool undoable = round.may_be_cut || noisy_ || problem_.objective.slow || generation_ == 0 ||
                        islands_.is_sudden(generation_) || clock_.wants_snapshot();
  std::vector<std::string> snapshot;
  if (undoable) snapshot = timed_snapshot();
  const double began = clock_.seconds();
  clock_.reserve(closing_seconds(), undoable);

  RoundEnd end;
  round_is_undoable_ = undoable;
  try {
    end.out_of_evaluations = !islands_.advance(round);
  } catch (const Interrupted&) {
    end.interrupted = true;
  } catch (...) {
    round_is_undoable_ = false;
    rescue(std::move(snapshot));
    throw;
  }
  round_is_undoable_ = false;

  const double now = clock_.seconds();
  end.out_of_time = clock_.is_up();
  end.checkpoint_due = now - last_checkpoint_ >= settings_.checkpoint_seconds;
  end.publication_due = now >= next_publication_;
  end.glimpse_due = now >= next_glimpse_;
  end.half_time = clock_.is_half_gone();
  end.signal = pending_signal();
  clock_.note_round(now - began);
  clock_.agree(cluster_);
  end = end.agreed(cluster_);
  // A cut round is undone, so that a resume plays it whole. Its best solution and its count stand.
  if (end.out_of_evaluations) cut_tally_ = islands_.tally();
  // So does the best of an interrupted round, where evaluations are dear.
  const bool keeps_best = cut_tally_ || (end.interrupted && problem_.objective.slow);
  if (end.interrupted || cut_tally_)
    islands_.restore(std::move(snapshot), keeps_best || generation_ == 0);
  if (keeps_best && generation_ > 0) statuses_ = islands_.survey(false);
  return end;
}

void Run::record_generation() {
  const double cost_before = generation_ > 0 ? statuses_[leading_island()].champion_cost : no_cost;
  const std::uint64_t evaluations_before = progress().tally.evaluations;
  ++generation_;
  const IslandSettings& islands = plan_.islands;
  if (islands.count > 1 && generation_ % islands.migration_interval == 0) islands_.migrate();
  if (recipe_ && history_.keeps(generation_)) {
    add_history_row();
  } else {
    statuses_ = islands_.survey(false);
  }
  if (recipe_) record_births();
  largest_round_ = std::max(largest_round_, progress().tally.evaluations - evaluations_before);
  const IslandStatus& leader = statuses_[leading_island()];
  if (noisy_ ? leader.champion_generation != generation_ : leader.champion_cost == cost_before)
    return;
  champion_is_published_ = false;
  if (!noisy_) return;
  last_gain_ = clock_.seconds();
  hall_.add(islands_.champion_of(leading_island()));
  if (keeper_) keeper_->meet(hall_.members().back());
}

}  // namespace strider
