#include "gp/app/compare/standings.hpp"

#include <algorithm>

#include "gp/app/text/remarks_text.hpp"

namespace strider {
namespace {

Standing summarise(const Heat& heat, const Contender& contender) {
  const Measure measure = heat.measure();
  std::vector<double> values;
  std::vector<double> seconds;
  std::vector<double> evaluations;
  for (const Attempt& attempt : contender.attempts) {
    values.push_back(attempt.value);
    if (!attempt.to_target) continue;
    seconds.push_back(attempt.to_target->seconds);
    evaluations.push_back(attempt.to_target->evaluations);
  }
  Standing standing{contender.label,
                    static_cast<int>(seconds.size()),
                    quantile(values, measure.maximised ? 1 : 0),
                    {quantile(values, 0.25), quantile(values, 0.5), quantile(values, 0.75)}};
  if (!seconds.empty()) standing.to_target = {quantile(seconds, 0.5), quantile(evaluations, 0.5)};
  standing.without_value = static_cast<int>(
      std::ranges::count_if(values, [&](double value) { return !is_defined(value, measure); }));
  if (heat.best_known && is_defined(standing.quartiles[1], measure)) {
    standing.gap = measure.cost(standing.quartiles[1]) - measure.cost(heat.best_known->value);
  }
  return standing;
}

/// For each contender, the ranks of its runs among all runs.
std::vector<std::vector<double>> rank_runs(const Heat& heat, double Effort::* currency) {
  const Measure measure = heat.measure();
  std::vector<std::pair<double, double>> merits;
  for (const Contender& contender : heat.contenders) {
    const bool stops_at_target = contender.job.settings.budget.target.has_value();
    for (const Attempt& attempt : contender.attempts) {
      // How far a run happens to overshoot the value at which it is stopped means nothing.
      const double value = stops_at_target && attempt.to_target ? *heat.target : attempt.value;
      merits.emplace_back(measure.cost(value), attempt.to_target.value_or(Effort()).*currency);
    }
  }
  std::vector sorted = merits;
  std::ranges::sort(sorted);
  std::vector<double> places(merits.size());
  std::ranges::transform(merits, places.begin(), [&](const auto& merit) {
    return static_cast<double>(std::ranges::lower_bound(sorted, merit) - sorted.begin());
  });
  const std::vector<double> ranks = ranks_of(places);
  const auto runs = std::ssize(heat.contenders[0].attempts);
  std::vector<std::vector<double>> by_contender;
  for (auto first = ranks.begin(); first != ranks.end(); first += runs) {
    by_contender.emplace_back(first, first + runs);
  }
  return by_contender;
}

std::size_t leader_of(const std::vector<Standing>& standings) {
  return std::ranges::min_element(standings, {}, &Standing::rank) - standings.begin();
}

/// The leader is known only afterwards, so the correction counts every pair of engines.
void test_against_leader(std::vector<Standing>& standings,
                         const std::function<double(std::size_t, std::size_t)>& p_value_of) {
  const std::size_t leader = leader_of(standings);
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<double> p_values;
  for (std::size_t a = 0; a < standings.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      pairs.emplace_back(a, b);
      p_values.push_back(p_value_of(a, b));
    }
  }
  p_values = holm(p_values);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [a, b] = pairs[i];
    if (a == leader || b == leader) standings[a == leader ? b : a].p_value = p_values[i];
  }
}

}  // namespace

std::vector<Standing> standings_of(const Heat& heat, double Effort::* currency) {
  const std::vector<std::vector<double>> run_ranks = rank_runs(heat, currency);
  std::vector<double> mean_ranks(run_ranks.size());
  std::ranges::transform(run_ranks, mean_ranks.begin(), mean);
  std::vector<Standing> standings;
  for (const double rank : ranks_of(mean_ranks)) {
    standings.push_back(summarise(heat, heat.contenders[standings.size()]));
    standings.back().rank = rank;
  }
  test_against_leader(standings, [&](std::size_t a, std::size_t b) {
    return mann_whitney(run_ranks[a], run_ranks[b]);
  });
  const std::size_t leader = leader_of(standings);
  for (std::size_t i = 0; i < standings.size(); ++i) {
    if (i != leader) standings[i].effect = chance_of_lower(run_ranks[leader], run_ranks[i]);
  }
  return standings;
}

Overall Overall::of(const Comparison& comparison) {
  const auto inputs = static_cast<double>(comparison.heats.size());
  std::vector<Standing> means(comparison.heats[0].contenders.size());
  std::vector<std::vector<double>> blocks;
  for (const Heat& heat : comparison.heats) {
    std::vector<double>& ranks = blocks.emplace_back();
    for (const Standing& standing : standings_of(heat, comparison.currency())) {
      means[ranks.size()].label = standing.label;
      means[ranks.size()].rank += standing.rank / inputs;
      ranks.push_back(standing.rank);
    }
  }
  // A difference of two mean ranks is taken to be normal.
  const auto engines = static_cast<double>(means.size());
  const double variance = engines * (engines + 1) / (6 * inputs);
  test_against_leader(means, [&](std::size_t a, std::size_t b) {
    return std::erfc(std::abs(means[a].rank - means[b].rank) / std::sqrt(2 * variance));
  });
  return {means, friedman(blocks)};
}

}  // namespace strider
