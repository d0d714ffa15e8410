#include "gp/evaluate/evaluator.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stdexcept>

namespace strider {
namespace {

/// Leaves the outcome ready for another call.
[[gnu::always_inline]] inline void take(Outcome& outcome, Fitness& fitness) {
  fitness.cost = comparable(std::exchange(outcome.cost, no_cost));
  fitness.violation = outcome.violation <= 0 ? 0 : comparable(outcome.violation);
  outcome.violation = 0;
  if (outcome.objectives.empty() && outcome.errors.empty()) return;
  fitness.objectives = std::exchange(outcome.objectives, {});
  fitness.errors = std::exchange(outcome.errors, {});
  for (double& objective : fitness.objectives) objective = comparable(objective);
  for (double& error : fitness.errors) error = comparable(error);
}

}  // namespace

void Evaluator::evaluate(std::span<Individual> batch, const Cases& cases, const Task& fill,
                         std::uint64_t nested, const Build& build) {
  if (batch.empty()) return;
  if (batch.size() > 1 && is_tight(batch.size(), nested)) {
    for (std::size_t slot = 0; slot < batch.size(); ++slot)
      evaluate(batch.subspan(slot, 1), cases, [&](std::size_t) { fill(slot); }, nested);
    return;
  }
  check_limit();
  const auto paid = batch.first(std::min<std::uint64_t>(batch.size(), room()));
  try {
    set_fitness(paid, cases, fill, nested, build);
  } catch (const OutOfEvaluations&) {
    throw;  // the slot's fitness is not its solution's
  } catch (...) {
    offer_best(paid);
    keep_leftovers(paid);
    throw;
  }
  tally_.evaluations += paid.size();
  if (!problem_.objective.noisy) offer_best(paid);
  if (paid.size() == batch.size()) return;
  keep_leftovers(paid);
  throw OutOfEvaluations();
}

void Evaluator::keep_leftovers(std::span<const Individual> batch) {
  if (!problem_.has_trade_offs()) return;
  std::ranges::copy_if(batch, std::back_inserter(leftovers_), [](const Individual& one) {
    return !one.solution.empty() && one.feasible_cost() < no_cost;
  });
}

void Evaluator::set_fitness(std::span<Individual> batch, const Cases& cases, const Task& fill,
                            std::uint64_t nested, const Build& build) {
  const Objective& objective = problem_.objective;
  const bool at_once = !objective.noisy && !objective.whole_batches;  // while it is in the cache
  const auto make = [&](std::size_t begin, std::size_t end) {
    Evaluation evaluation{.trial = {.interrupt = &interrupt_, .wants_errors = cases.wants_errors}};
    for (std::size_t slot = begin; slot < end; ++slot) try {
        Individual& individual = batch[slot];
        if (fill) fill(slot);
        if (shares_limit_) check_limit();
        if (at_once) {
          evaluation.solution = &individual.solution;
          objective.evaluate({&evaluation, 1});
          take(evaluation.outcome, individual);
        } else if (objective.whole_batches && individual.solution.empty()) {
          individual.solution = build(slot);
        }
      } catch (...) {
        batch[slot].cost = batch[slot].violation = no_cost;  // its fitness is another solution's
        throw;
      }
  };
  for_each_parcel(batch.size(), std::cref(make), nested);
  if (at_once) return;
  const auto run = [&](std::span<Individual* const> running, const Cases& stage) {
    std::vector<const AnySolution*> solutions;
    for (const Individual* individual : running) solutions.push_back(&individual->solution);
    return run_trials(solutions, stage, [&](std::size_t i, Evaluation& evaluation) {
      const AnySolution built =
          solutions[i]->empty() ? build(running[i] - batch.data()) : AnySolution();
      if (!built.empty()) evaluation.solution = &built;
      objective.evaluate({&evaluation, 1});
      // For the record, if the race is abandoned.
      if (evaluation.trial.index == cases.first) running[i]->cost = evaluation.outcome.cost;
    });
  };
  if (objective.noisy) return race(batch, cases, run);
  evaluate_together(batch, cases);
}

void Evaluator::evaluate_together(std::span<Individual> batch, const Cases& cases) {
  std::vector<Evaluation> all;
  all.reserve(batch.size());
  for (const Individual& individual : batch) {
    all.push_back(
        {&individual.solution, {.interrupt = &interrupt_, .wants_errors = cases.wants_errors}});
  }
  const auto take_all = [&] {
    for (std::size_t i = 0; i < all.size(); ++i) take(all[i].outcome, batch[i]);
  };
  try {
    problem_.objective.evaluate(all);
  } catch (...) {
    take_all();  // those that it did not reach have no cost
    throw;
  }
  take_all();
}

void Evaluator::offer(const Individual& individual) {
  const bool vacant = record_.solution.empty() && record_.cost == no_cost;
  if (!individual.solution.empty() && (vacant || individual < record_)) record_ = individual;
}

void Evaluator::offer_best(std::span<const Individual> batch) {
  const Individual* best = &record_;
  for (const Individual& individual : batch) {
    if (individual < *best && !individual.solution.empty()) best = &individual;
  }
  offer(best != &record_ ? *best : batch.front());
}

/// Whether nested searches might reach the limit. Each may overrun its share, as when it
/// first measures a temperature.
bool Evaluator::is_tight(std::size_t slots, std::uint64_t nested) const {
  return nested > 0 && limit_ != unlimited && room() / slots < 2 * nested + 256;
}

void Evaluator::nest(const std::function<void(Evaluator&)>& search) {
  Evaluator inner(problem_, pool_, interrupt_);
  if (shares_limit_) inner.limit_ = room();
  bool is_cut = false;
  try {
    search(inner);
  } catch (const OutOfEvaluations&) {
    is_cut = true;
  }
  std::atomic_ref(tally_.evaluations) += inner.tally_.evaluations;
  std::atomic_ref(tally_.steps) += inner.tally_.steps;
  std::atomic_ref(tally_.work) += inner.tally_.work;
  if (shares_limit_) offer(inner.record_);
  if (is_cut) throw OutOfEvaluations();
}

void Evaluator::for_each_slot(std::size_t slots, const Task& task, std::uint64_t nested) {
  const auto each = [&](std::size_t begin, std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) task(slot);
  };
  for_each_parcel(slots, each, nested);
}

/// Hands out slots in parcels that are worth waking a thread for.
void Evaluator::for_each_parcel(std::size_t slots,
                                const std::function<void(std::size_t, std::size_t)>& task,
                                std::uint64_t nested) {
  constexpr double parcel_seconds = 100e-6;
  shares_limit_ = slots > 0 && is_tight(slots, nested);
  if (slots == 1 || shares_limit_) return task(0, slots);
  const auto parcel = static_cast<std::size_t>(parcel_seconds / seconds_per_slot_) + 1;
  pool_.for_each((slots + parcel - 1) / parcel, [&](std::size_t index) {
    interrupt_.check();
    const auto began = std::chrono::steady_clock::now();
    const std::size_t end = std::min(slots, (index + 1) * parcel);
    task(index * parcel, end);
    if (index > 0) return;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    seconds_per_slot_ = std::max(taken.count() / static_cast<double>(end), 1e-9);
  });
}

std::vector<Evaluation> Evaluator::run_trials(
    std::span<const AnySolution* const> solutions, const Cases& cases,
    const std::function<void(std::size_t, Evaluation&)>& run) {
  std::vector<Evaluation> all;
  all.reserve(solutions.size() * cases.count);
  for (const AnySolution* solution : solutions) {
    for (int i = 0; i < cases.count; ++i)
      all.push_back({solution, {cases.purpose, cases.first + i, cases.effort, &interrupt_}});
  }
  if (problem_.objective.whole_batches) {
    problem_.objective.evaluate(all);
  } else {
    pool_.for_each(all.size(), [&](std::size_t i) {
      interrupt_.check();
      run ? run(i / cases.count, all[i]) : problem_.objective.evaluate({&all[i], 1});
    });
  }
  for (Evaluation& evaluation : all) {
    if (evaluation.outcome.violation > 0 || !evaluation.outcome.objectives.empty()) {
      throw std::logic_error(
          "a noisy problem's Outcome may have no violation and no further objectives; use its "
          "penalty");
    }
    evaluation.outcome.cost = comparable(evaluation.outcome.cost);
    tally_.work += evaluation.outcome.work;
  }
  return all;
}

std::vector<Evaluation> Evaluator::trials(const AnySolution& solution, const Cases& cases) {
  return run_trials(std::array{&solution}, cases);
}

Score Evaluator::score(const AnySolution& solution) {
  std::vector<double> values;
  std::uint64_t failures = 0;
  for (const Evaluation& trial : trials(solution, {Purpose::scoring, 0, default_scoring_cases})) {
    values.push_back(problem_.measure.value(trial.outcome.cost));
    failures += trial.outcome.failed ? 1 : 0;
  }
  return Score::of(std::move(values), failures);
}

}  // namespace strider
