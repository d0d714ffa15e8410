#include "gp/run/run.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "gp/run/publish.hpp"
#include "gp/run/signals.hpp"

namespace strider {

std::string name_of(Stop stop) {
  constexpr std::array names{"optimum",     "target", "engine", "generations",
                             "evaluations", "time",   "signal"};
  return names.at(static_cast<std::size_t>(stop));
}

struct Run::Ballot {
  bool interrupted = false;
  bool out_of_time = false;
  bool checkpoint_due = false;
  bool publication_due = false;
  int signal = 0;

  void serialize(auto& archive) {
    archive(interrupted, out_of_time, checkpoint_due, publication_due, signal);
  }

  /// The leader's clock counts; a signal or an interruption on any rank does.
  [[nodiscard]] Ballot agreed(const Cluster& cluster) const {
    const std::vector<Ballot> all = cluster.share(*this);
    Ballot outcome = all[0];
    for (const Ballot& ballot : all) {
      outcome.interrupted |= ballot.interrupted;
      outcome.signal = std::max(outcome.signal, ballot.signal);
    }
    outcome.out_of_time |= outcome.interrupted && outcome.signal == 0;
    return outcome;
  }
};

Run::Run(const SearchPlan& plan, RunSettings settings, ThreadPool& pool, const Cluster& cluster)
    : plan_(plan),
      problem_(*plan.problem),
      noisy_(problem_.abilities().noisy),
      measure_(problem_.measure()),
      settings_(settings),
      pool_(pool),
      cluster_(cluster),
      // The clock never cuts the first generation, so that every budget yields a result.
      interrupt_{[this] {
        return round_is_undoable_ &&
               (stop_signal() != 0 || (generation_ > 0 && seconds() >= deadline_));
      }},
      islands_(plan, cluster, pool, interrupt_) {}

void Run::keep_in(RunFolder* folder, Recipe recipe) {
  folder_ = folder;
  recipe_ = std::move(recipe);
}

void Run::restore(Checkpoint checkpoint) {
  generation_ = checkpoint.generation;
  last_checkpoint_ = earlier_seconds_ = checkpoint.seconds;
  out_of_time_ = checkpoint.out_of_time;
  history_ = std::move(checkpoint.history);
  SolutionReader(std::move(checkpoint.hall_of_fame), problem_.blank())(hall_);
  islands_.load(std::move(checkpoint.islands));
  if (generation_ == 0) return;
  statuses_ = islands_.survey(false);
  earlier_work_ = progress().tally.work;
}

Result Run::finish(const std::function<void(const Progress&)>& observe) {
  save_checkpoint();  // so that a run killed at any moment can be resumed, with this budget
  std::optional<Stop> stop;
  while (!(stop = reason_to_stop())) {
    const Ballot ballot = play_round();
    signal_ = ballot.signal;
    out_of_time_ = ballot.out_of_time;
    if (ballot.interrupted) continue;
    record_generation();
    if (ballot.checkpoint_due) {
      save_checkpoint();
      malloc_trim(0);  // or the buffers of the largest checkpoint yet would stay for good
    }
    if (ballot.publication_due && !champion_is_published_) publish_champion();
    if (observe) observe(progress());
  }
  save_checkpoint();
  return conclude(*stop);
}

int Run::leading_island() const {
  return static_cast<int>(std::ranges::min_element(statuses_, {}, &IslandStatus::champion_merit) -
                          statuses_.begin());
}

Progress Run::progress() const {
  Progress progress{generation_, seconds()};
  for (const IslandStatus& status : statuses_) progress.tally += status.tally;
  if (generation_ > 0) progress.value = measure_.value(statuses_[leading_island()].champion_cost);
  return progress;
}

Champion Run::champion() const {
  return generation_ > 0 ? islands_.champion_of(leading_island()) : Champion{};
}

Round Run::next_round() const {
  Round round{generation_};
  // A noisy problem's rounds are never cut short, since validation is tied to their ends.
  if (noisy_) return round;
  const Budget& budget = settings_.budget;
  if (budget.evaluations)
    round.evaluation_limit = (*budget.evaluations - 1) / plan_.islands.count + 1;
  round.target_cost = problem_.lowest_cost();
  if (budget.target) round.target_cost = std::max(round.target_cost, measure_.cost(*budget.target));
  return round;
}

std::optional<Stop> Run::reason_to_stop() const {
  if (signal_ != 0) return Stop::signal;
  if (generation_ == 0) return std::nullopt;
  const Budget& budget = settings_.budget;
  const double cost = statuses_[leading_island()].champion_cost;
  std::uint64_t evaluations = 0;
  for (const IslandStatus& status : statuses_) evaluations += status.tally.evaluations;
  if (cost <= problem_.lowest_cost()) return Stop::optimum;
  if (budget.target && cost <= measure_.cost(*budget.target)) return Stop::target;
  if (std::ranges::all_of(statuses_, &IslandStatus::finished)) return Stop::engine;
  if (budget.generations && generation_ >= *budget.generations) return Stop::generations;
  if (budget.evaluations && evaluations >= *budget.evaluations) return Stop::evaluations;
  if (out_of_time_) return Stop::time;
  return std::nullopt;
}

/// The time that scoring the champion will take, which has to fit in the budget too.
double Run::closing_seconds() const {
  if (!noisy_ || generation_ == 0) return 0;
  const auto work = static_cast<double>(progress().tally.work - earlier_work_) / cluster_.size();
  const double scoring_work = default_scoring_cases * statuses_[leading_island()].work_per_case;
  return work > 0 ? scoring_work * stopwatch_.seconds() / work : 0;
}

/// A long round is begun from a snapshot, so that a stop can discard it at once. A short one, for
/// which that would cost too much, simply runs to its end.
Run::Ballot Run::play_round() {
  constexpr double long_round = 0.02;         // s
  constexpr double publication_interval = 1;  // s
  if (const auto limit = settings_.budget.seconds)
    deadline_ = *limit - std::min(closing_seconds(), *limit / 2);
  double began = seconds();
  const bool undoable = noisy_ || generation_ == 0 || islands_.is_sudden(generation_) ||
                        round_seconds_ > std::max(long_round, 100 * snapshot_seconds_);
  std::vector<std::string> snapshot;
  if (undoable) {
    snapshot = islands_.snapshot();
    snapshot_seconds_ = seconds() - began;
    began += snapshot_seconds_;
  }

  Ballot ballot;
  round_is_undoable_ = undoable;
  try {
    islands_.advance(next_round());
  } catch (const Interrupted&) {
    ballot.interrupted = true;
  }
  round_is_undoable_ = false;
  const double now = seconds();
  ballot.out_of_time = now >= deadline_;
  ballot.checkpoint_due = now - last_checkpoint_ >= settings_.checkpoint_seconds;
  ballot.publication_due = now - last_published_ >= publication_interval;
  ballot.signal = stop_signal();
  round_seconds_ = std::max(now - began, round_seconds_ / 2);
  if (cluster_.size() > 1) {
    // All ranks must be able to undo the next round, or none.
    std::tie(round_seconds_, snapshot_seconds_) =
        cluster_.broadcast(std::pair(round_seconds_, snapshot_seconds_));
  }
  ballot = ballot.agreed(cluster_);
  if (ballot.interrupted) islands_.restore(std::move(snapshot));
  return ballot;
}

void Run::record_generation() {
  ++generation_;
  const IslandSettings& islands = plan_.islands;
  if (islands.count > 1 && generation_ % islands.migration_interval == 0) islands_.migrate();
  if (recipe_ && history_.keeps(generation_)) {
    add_history_row();
  } else {
    statuses_ = islands_.survey(false);
  }
  if (noisy_ && statuses_[leading_island()].champion_generation == generation_) {
    hall_.add(champion());
    champion_is_published_ = false;
  }
}

void Run::add_history_row() {
  statuses_ = islands_.survey(true);
  const auto average = [&](double Census::* figure) {
    double sum = 0;
    for (const IslandStatus& status : statuses_) sum += *status.census.*figure;
    return sum / static_cast<double>(statuses_.size());
  };
  const Progress now = progress();
  const double best = std::ranges::min(statuses_, {}, &IslandStatus::best_cost).best_cost;
  HistoryRow row{generation_, now.seconds, now.tally.evaluations, measure_.value(best),
                 measure_.value(average(&Census::mean_cost))};
  if (noisy_) row.validation = now.value;
  if (problem_.abilities().grows) row.size = average(&Census::mean_size);
  row.diversity = average(&Census::diversity);
  history_.add(row);
}

void Run::publish_champion() {
  champion_is_published_ = true;
  last_published_ = seconds();
  if (!recipe_) return;
  const Champion best = champion();
  if (folder_ != nullptr) publish(*folder_, plan_, best, hall_);
}

void Run::save_checkpoint() {
  last_checkpoint_ = seconds();
  if (!recipe_) return;
  // First, so that best.txt is never older than the checkpoint.
  if (generation_ > 0 && (!noisy_ || !champion_is_published_)) publish_champion();
  if (generation_ > 0) add_history_row();
  const Checkpoint checkpoint{*recipe_, generation_,     seconds(),      out_of_time_,
                              history_, to_bytes(hall_), islands_.save()};
  std::vector<MapCell> map = islands_.map();
  if (folder_ != nullptr) {
    folder_->write_checkpoint(checkpoint, settings_.budget.seconds || signal_ != 0);
    publish_map(*folder_, plan_, std::move(map));
  }
}

Result Run::conclude(Stop stop) {
  Result result{progress(), stop, signal_};
  Champion best = champion();
  result.front = islands_.front();
  if (!cluster_.is_leader() || best.solution.empty()) return result;
  Provenance provenance = provenance_of(plan_, best);
  if (noisy_) {
    constexpr double patience = 1.2;  // s that scoring may take after a signal
    std::atomic<double> give_up = no_cost;
    const Interrupt hurried{[&] {
      if (stop_signal() != 0 && give_up == no_cost) give_up = seconds() + patience;
      return seconds() > give_up;
    }};
    try {
      provenance.score = Evaluator(problem_, pool_, hurried).score(best.solution);
      result.value = provenance.score->mean;
    } catch (const Interrupted&) {
      result.signal = stop_signal();
    }
  } else {
    const double cost = problem_.cost(best.solution);
    if (std::abs(cost - best.cost) > 1e-6 * std::max(std::abs(cost), 1.0)) {
      throw std::logic_error(fmt::format(
          "the search tracked a cost of {}, but its solution costs {}", best.cost, cost));
    }
    result.value = measure_.value(cost);
  }
  // The last checkpoint has written all but the score.
  if (folder_ != nullptr && provenance.score)
    publish(*folder_, plan_, best, hall_, provenance.score);
  if (folder_ != nullptr) publish_front(*folder_, problem_, result.front);
  result.provenance = std::move(provenance);
  result.solution = std::move(best.solution);
  result.facts = islands_.facts();
  result.seconds = seconds();
  return result;
}

}  // namespace strider
