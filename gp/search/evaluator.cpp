#include "gp/search/evaluator.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>

namespace strider {

ExamSettings ExamSettings::read(Options& options, const Abilities& abilities) {
  if (!abilities.noisy) return {};
  return {.cases = options.integer("cases", 4, {1, 4096},
                                   "training cases (a walker's starts) for each solution"),
          .fresh_cases = options.flag("fresh_cases", true, "new training cases in each generation"),
          .survivors = options.real("survivors", 0.3, {0.01, 1},
                                    "share that goes on after 1, 2, 4... cases; 1 is no racing")};
}

Evaluator::Evaluator(const AnyProblem& problem, ThreadPool& pool, const Interrupt& interrupt)
    : problem_(problem), noisy_(problem.abilities().noisy), pool_(pool), interrupt_(interrupt) {}

void Evaluator::evaluate(std::span<Candidate> batch, const Exam& exam, const Breed& breed,
                         const Build& build, std::uint64_t nested) {
  if (batch.size() > 1 && is_tight(batch.size(), nested)) {
    for (std::size_t slot = 0; slot < batch.size(); ++slot)
      evaluate(batch.subspan(slot, 1), exam, [&](std::size_t) { breed(slot); }, {}, nested);
    return;
  }
  if (!batch.empty()) check_limit();
  const auto paid = batch.first(std::min<std::uint64_t>(batch.size(), room()));
  const auto with_solution = [&](std::size_t slot, const auto& use) {
    return batch[slot].solution.empty() ? use(build(slot)) : use(batch[slot].solution);
  };
  const auto offer_best = [&] {
    if (paid.empty()) return;
    offer(*std::ranges::min_element(
        paid, {}, [](const Candidate& c) { return std::pair(c.solution.empty(), c.cost); }));
  };
  const auto fill = [&](std::size_t slot) {
    if (breed) breed(slot);
    if (noisy_) return;
    if (shares_limit_) check_limit();
    batch[slot].cost = with_solution(slot, [&](const AnySolution& s) { return problem_.cost(s); });
  };
  try {
    for_each_slot(paid.size(), fill, nested);
    if (noisy_) {
      race(batch, exam, [&](std::size_t slot, const Trial& trial) {
        const Outcome outcome =
            with_solution(slot, [&](const AnySolution& s) { return problem_.evaluate(s, trial); });
        if (trial.index == exam.first_case) batch[slot].cost = outcome.cost;  // to salvage by
        return outcome;
      });
    }
  } catch (const OutOfEvaluations&) {
    throw;  // the slot's cost is not its solution's
  } catch (const Interrupted&) {
    offer_best();
    throw;
  }
  tally_.evaluations += paid.size();
  if (!noisy_) offer_best();
  if (paid.size() < batch.size()) throw OutOfEvaluations();
}

void Evaluator::offer(const Candidate& candidate) {
  const bool vacant = record_.solution.empty() && record_.cost == no_cost;
  if (!candidate.solution.empty() && (vacant || candidate.cost < record_.cost)) record_ = candidate;
}

/// Whether nested searches might reach the limit. Each may overrun by a scan of a neighbourhood.
bool Evaluator::is_tight(std::size_t slots, std::uint64_t nested) const {
  return nested > 0 && limit_ != unlimited && room() / slots < 2 * nested + 64;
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

/// Hands out slots in parcels that are worth waking a thread for.
void Evaluator::for_each_slot(std::size_t slots, const std::function<void(std::size_t)>& task,
                              std::uint64_t nested) {
  constexpr double parcel_seconds = 100e-6;
  shares_limit_ = slots > 0 && is_tight(slots, nested);
  if (slots == 1 || shares_limit_) {
    for (std::size_t slot = 0; slot < slots; ++slot) task(slot);
    return;
  }
  const auto parcel = static_cast<std::size_t>(parcel_seconds / seconds_per_slot_) + 1;
  pool_.for_each((slots + parcel - 1) / parcel, [&](std::size_t index) {
    interrupt_.check();
    const auto began = std::chrono::steady_clock::now();
    const std::size_t end = std::min(slots, (index + 1) * parcel);
    for (std::size_t slot = index * parcel; slot < end; ++slot) task(slot);
    if (index > 0) return;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    seconds_per_slot_ = std::max(taken.count() / static_cast<double>(end), 1e-9);
  });
}

std::vector<Outcome> Evaluator::run_trials(std::size_t slots, const Exam& exam, const Runner& run) {
  std::vector<Outcome> results(slots * exam.cases);
  pool_.for_each(results.size(), [&](std::size_t i) {
    interrupt_.check();
    const Trial trial{exam.purpose, exam.first_case + i % exam.cases, exam.effort, &interrupt_};
    results[i] = run(i / exam.cases, trial);
  });
  for (const Outcome& outcome : results) tally_.work += outcome.work;
  return results;
}

void Evaluator::race(std::span<Candidate> batch, const Exam& exam, const Runner& run) {
  std::vector<Candidate*> ranking;
  for (Candidate& candidate : batch) ranking.push_back(&candidate);
  std::size_t running = ranking.size();
  std::vector<std::size_t> drops;  // where the ranking was cut, widest first
  for (int done = 0; done < exam.cases && running > 0;) {
    Exam heat = exam;
    heat.first_case += done;
    heat.cases = exam.survivors < 1 ? std::clamp(done, 1, exam.cases - done) : exam.cases;
    const std::vector<Outcome> results =
        run_trials(running, heat, [&](std::size_t rank, const Trial& trial) {
          return run(ranking[rank] - batch.data(), trial);
        });

    for (std::size_t i = 0; i < results.size(); ++i) {
      Candidate& candidate = *ranking[i / heat.cases];
      const auto before = static_cast<double>(done + i % heat.cases);
      const auto blend = [&](double& mean, double value) {
        mean = before == 0 ? value : (mean * before + value) / (before + 1);
      };
      blend(candidate.cost, results[i].cost + exam.caution * results[i].penalty);
      blend(candidate.behaviour[0], results[i].behaviour[0]);
      blend(candidate.behaviour[1], results[i].behaviour[1]);
    }
    done += heat.cases;
    std::ranges::stable_sort(std::span(ranking).first(running), {}, &Candidate::cost);
    if (done == exam.cases) break;
    running = static_cast<std::size_t>(std::ceil(exam.survivors * static_cast<double>(running)));
    drops.push_back(running);
  }
  // Means over fewer cases are not comparable with the rest, so they keep only their order.
  for (; !drops.empty(); drops.pop_back()) {
    const std::size_t first = drops.back();
    const std::size_t end = drops.size() > 1 ? drops[drops.size() - 2] : ranking.size();
    if (first == end || ranking[first]->cost > ranking[first - 1]->cost) continue;
    const double floor = std::nextafter(ranking[first - 1]->cost, no_cost);
    const double leader = ranking[first]->cost;
    for (std::size_t i = first; i < end; ++i) {
      if (std::isfinite(ranking[i]->cost)) ranking[i]->cost = floor + (ranking[i]->cost - leader);
    }
  }
}

std::vector<Outcome> Evaluator::outcomes(const AnySolution& solution, const Exam& exam) {
  return run_trials(1, exam, [&](std::size_t /*slot*/, const Trial& trial) {
    return problem_.evaluate(solution, trial);
  });
}

Score Evaluator::score(const AnySolution& solution) {
  const Measure measure = problem_.measure();
  std::vector<double> values;
  std::uint64_t failures = 0;
  for (const Outcome& outcome : outcomes(solution, {Purpose::scoring, 0, default_scoring_cases})) {
    values.push_back(measure.value(outcome.cost));
    failures += outcome.failed ? 1 : 0;
  }
  return Score::of(std::move(values), failures);
}

}  // namespace strider
