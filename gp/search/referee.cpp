#include "gp/search/referee.hpp"

#include <algorithm>
#include <cmath>

#include "gp/core/statistics.hpp"

namespace strider {
namespace {

constexpr double validation_share = 0.06;
constexpr std::size_t fewest_cases = 16;
constexpr std::size_t most_cases = 1024;

/// A longer search holds more contests, so it needs more cases to keep luck from winning one.
std::size_t cases_after(std::uint64_t evaluations) {
  const auto wanted = static_cast<std::size_t>(std::sqrt(static_cast<double>(evaluations)) / 2);
  return std::clamp(std::bit_floor(wanted), fewest_cases, most_cases);
}

}  // namespace

void Referee::Results::extend(const AnySolution& solution, std::size_t cases,
                              Evaluator& evaluator) {
  if (cases <= merits.size()) return;
  Exam exam{Purpose::validation, merits.size(), static_cast<int>(cases - merits.size())};
  // Only a long search gets this far, and only its champions are asked for stamina.
  if (merits.size() >= 64) {
    exam.effort = 4;
    exam.caution = full_caution;
  }
  for (const Outcome& outcome : evaluator.outcomes(solution, exam)) {
    merits.push_back(outcome.cost + exam.caution * outcome.penalty);
    total_cost += outcome.cost;
    work += outcome.work;
    if (merits.size() <= fewest_cases) usual_work += outcome.work;
  }
}

void Referee::review(const Engine& engine, Evaluator& evaluator, std::uint64_t generation) {
  const double share = validation_share * static_cast<double>(evaluator.tally().work);
  // Time saved up while the favourite stood still must not be spent in one burst.
  const double burst = 2 * static_cast<double>(results_.work);
  work_ = std::max(work_, static_cast<std::uint64_t>(std::max(share - burst, 0.0)));
  if (static_cast<double>(work_) <= share || engine.finished()) {
    challenge(engine.best(), evaluator, generation);
  }
}

void Referee::challenge(const AnySolution& challenger, Evaluator& evaluator,
                        std::uint64_t generation) {
  const std::uint64_t hash = hash_bytes(to_bytes(challenger));
  if (hash == std::exchange(last_challenger_, hash)) return;
  const std::uint64_t work_before = evaluator.tally().work;
  const std::size_t cases = cases_after(evaluator.tally().evaluations);
  const bool vacant = champion_.solution.empty();
  for (std::size_t heat = fewest_cases; !vacant && heat <= cases; heat *= 2) {
    results_.extend(champion_.solution, heat, evaluator);
  }

  Results results;
  for (std::size_t heat = fewest_cases / 2; heat <= cases; heat *= 2) {
    results.extend(challenger, heat, evaluator);
    if (!vacant && is_hopeless(results)) break;
  }
  if (vacant || (results.merits.size() == cases && mean(results.merits) < merit())) {
    champion_ = {.solution = challenger, .generation = generation};
    results_ = std::move(results);
  }
  champion_.cost = results_.total_cost / static_cast<double>(results_.merits.size());
  work_ += evaluator.tally().work - work_before;
}

/// Whether the challenger trails by more than a standard error, on the same cases.
bool Referee::is_hopeless(const Results& challenger) const {
  std::vector<double> deficits = challenger.merits;
  for (std::size_t i = 0; i < deficits.size(); ++i) deficits[i] -= results_.merits[i];
  return mean(deficits) > standard_error(deficits);
}

double Referee::merit() const { return results_.merits.empty() ? no_cost : mean(results_.merits); }

double Referee::work_per_case() const {
  return static_cast<double>(results_.usual_work) / fewest_cases;
}

void Referee::serialize(Archive& archive) {
  archive.section("referee", 1);
  archive(champion_, results_, last_challenger_, work_);
}

}  // namespace strider
