#include "gp/evaluate/validator.hpp"

#include <algorithm>
#include <cmath>

#include "gp/core/statistics.hpp"

namespace strider {
namespace {

constexpr double validation_share = 0.06;
constexpr std::size_t fewest_cases = 16;
constexpr std::size_t most_cases = 1024;
constexpr std::size_t cases_without_stamina = 64;

/// A longer search holds more contests, so it needs more cases to keep luck from winning one.
std::size_t cases_after(std::uint64_t evaluations) {
  const auto wanted = static_cast<std::size_t>(std::sqrt(static_cast<double>(evaluations)) / 2);
  return std::clamp(std::bit_floor(wanted), fewest_cases, most_cases);
}

/// Adds costs without penalties, on validation cases that no contest for the title has used.
void extend_costs(std::vector<double>& costs, const AnySolution& solution, std::size_t cases,
                  Evaluator& evaluator) {
  if (cases <= costs.size()) return;
  const Cases more{Purpose::validation, most_cases + costs.size(),
                   static_cast<int>(cases - costs.size())};
  for (const Evaluation& run : evaluator.trials(solution, more)) costs.push_back(run.outcome.cost);
}

}  // namespace

double lead_of(std::span<const double> costs, std::span<const double> rival) {
  std::vector<double> gains(costs.size());
  for (std::size_t i = 0; i < gains.size(); ++i)
    gains[i] = rival[i] == costs[i] ? 0 : rival[i] - costs[i];
  const double gain = mean(gains);
  if (std::isnan(gain)) return -no_cost;  // each lacks a cost somewhere
  return gain == 0 || std::isinf(gain) ? gain : gain / standard_error(gains);
}

void Validator::Results::extend(const AnySolution& solution, std::size_t cases,
                                Evaluator& evaluator) {
  if (cases <= merits.size()) return;
  Cases more{Purpose::validation, merits.size(), static_cast<int>(cases - merits.size())};
  // Only a long search gets this far, and only its champions are asked for stamina.
  if (merits.size() >= cases_without_stamina) {
    more.effort = 4;
    more.caution = full_caution;
  }
  for (const auto& [same, trial, outcome] : evaluator.trials(solution, more)) {
    merits.push_back(outcome.cost + more.caution * outcome.penalty);
    total_cost += outcome.cost;
    work += outcome.work;
    if (merits.size() <= fewest_cases) usual_work += outcome.work;
  }
}

bool Validator::is_due(std::uint64_t work) {
  const double share = validation_share * static_cast<double>(work);
  // Time saved up while the favourite stood still must not be spent in one burst.
  const double burst = 2 * static_cast<double>(results_.work);
  work_ = std::max(work_, static_cast<std::uint64_t>(std::max(share - burst, 0.0)));
  return static_cast<double>(work_) <= share;
}

void Validator::choose_parent(std::span<const AnySolution> seeds, Evaluator& evaluator,
                              std::uint64_t generation) {
  const std::uint64_t work_before = evaluator.tally().work;
  const auto is_ahead = [&](const AnySolution& rival, std::vector<double>& costs) {
    double ahead = 0;
    for (std::size_t cases = fewest_cases; cases <= 256 && ahead > -2; cases *= 2) {
      extend_costs(parent_costs_, parent_, cases, evaluator);
      extend_costs(costs, rival, cases, evaluator);
      ahead = lead_of(costs, parent_costs_);
    }
    return ahead > 0;
  };
  parent_ = seeds[0];
  for (const AnySolution& seed : seeds.subspan(1)) {
    if (std::vector<double> costs; is_ahead(seed, costs))
      std::tie(parent_, parent_costs_) = std::pair(seed, costs);
  }
  // A run that was migrated has a champion already.
  std::vector<double> costs;
  const bool keeps_champion = !champion_.solution.empty() && is_ahead(champion_.solution, costs);
  work_ += evaluator.tally().work - work_before;
  if (keeps_champion) return;
  champion_ = {};
  challenge(parent_, evaluator, generation);
}

void Validator::offer(AnySolution favourite, Evaluator& evaluator, std::uint64_t generation) {
  const std::uint64_t hash = hash_bytes(to_bytes(favourite));
  if (hash == std::exchange(last_favourite_, hash)) return;
  if (const auto& finish = evaluator.problem().presenter.finish) finish(favourite);
  challenge(favourite, evaluator, generation);
}

void Validator::challenge(const AnySolution& challenger, Evaluator& evaluator,
                          std::uint64_t generation) {
  if (!champion_.solution.empty() && to_bytes(challenger) == to_bytes(champion_.solution)) return;
  const std::uint64_t work_before = evaluator.tally().work;
  Results results;
  if (champion_.solution.empty()) results.extend(challenger, fewest_cases, evaluator);
  if (champion_.solution.empty() ||
      (beats_champion(challenger, results, evaluator) && beats_parent(challenger, evaluator))) {
    champion_ = {.solution = challenger, .generation = generation};
    results_ = std::move(results);
  }
  champion_.cost = results_.total_cost / static_cast<double>(results_.merits.size());
  work_ += evaluator.tally().work - work_before;
}

/// The cases double until one side leads by a standard error, and the champion keeps a close
/// contest. Only while a search from nothing is young does any lead win: its favourite then gains
/// so fast that waiting for proof costs more than a wrong choice.
bool Validator::beats_champion(const AnySolution& challenger, Results& results,
                               Evaluator& evaluator) {
  const std::size_t fewest = cases_after(evaluator.tally().evaluations);
  const double proof = parent_.empty() && fewest <= cases_without_stamina ? 0 : 1;
  for (std::size_t cases = fewest_cases; cases <= fewest; cases *= 2)
    results_.extend(champion_.solution, cases, evaluator);
  for (std::size_t cases = fewest_cases / 2; cases <= std::min(2 * fewest, most_cases);
       cases *= 2) {
    results_.extend(champion_.solution, cases, evaluator);
    results.extend(challenger, cases, evaluator);
    const double ahead = lead_of(results.merits, results_.merits);
    if (cases >= fewest && ahead > proof) return true;
    if (cases < fewest ? ahead < -1 : ahead <= 0) break;
  }
  return false;
}

/// Many challengers try, so luck must be ruled out firmly. Penalties do not count here, since a
/// solution that fails less often may still score less.
bool Validator::beats_parent(const AnySolution& challenger, Evaluator& evaluator) {
  constexpr double proof = 3;  // standard errors
  std::vector<double> costs;
  for (std::size_t cases = 64; !parent_.empty() && cases <= most_cases; cases *= 2) {
    extend_costs(parent_costs_, parent_, cases, evaluator);
    extend_costs(costs, challenger, cases, evaluator);
    const double ahead = lead_of(costs, parent_costs_);
    // Rare failures must have had the chance to show.
    if (cases >= 128 && ahead > proof) return true;
    if (ahead < proof * std::sqrt(static_cast<double>(cases) / most_cases) - 1) break;
  }
  return parent_.empty();
}

double Validator::merit() const {
  return results_.merits.empty() ? no_cost : mean(results_.merits);
}

double Validator::work_per_case() const {
  return static_cast<double>(results_.usual_work) / fewest_cases;
}

void Validator::serialize(Archive& archive) {
  archive.section("validation", 1);
  archive(champion_, results_, last_favourite_, work_, parent_, parent_costs_);
}

}  // namespace strider
