#include "gp/app/text/remarks_text.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gp/core/text.hpp"
#include "gp/run/publish.hpp"
#include "gp/run/trade_offs.hpp"

namespace strider {
namespace {

Facts figure_facts(const Remarks& remarks) {
  Facts facts;
  for (const Remarks::Figure& figure : remarks.figures) facts.push_back({figure.key, figure.value});
  return facts;
}

}  // namespace

std::string remarks_text(const Remarks& remarks) {
  std::string text;
  for (const Remarks::Figure& figure : remarks.figures)
    text += fmt::format("{}: {}\n", figure.name, format_figure(figure.value, 10));
  return text + remarks.notes;
}

Facts remarks_facts(const Remarks& remarks) {
  Facts facts = figure_facts(remarks);
  facts.insert(facts.end(), remarks.facts.begin(), remarks.facts.end());
  return facts;
}

bool is_defined(double value, const Measure& measure) { return measure.cost(value) < no_cost; }

bool is_solved(double value, const Measure& measure) {
  return measure.all_or_nothing ? measure.cost(value) <= 0 : is_defined(value, measure);
}

Facts doubts_facts(const std::vector<std::string>& doubts) {
  if (doubts.empty()) return {};
  return {{"doubts", doubts}};
}

std::string front_text(const AnyProblem& problem, std::span<const Individual> front) {
  constexpr double least_gain = 0.1;
  std::vector<Individual> shown;
  for (const Individual& member : front) {
    if (shown.empty() || shown.back().cost - member.cost > least_gain * std::abs(shown.back().cost))
      shown.push_back(member);
  }
  if (shown.empty()) return "";
  std::string text = fmt::format("the best of each size ({} of {}; --json and --out give all):\n",
                                 shown.size(), front.size());
  const auto rows = front_table(problem, shown, 6);
  for (const auto& row : rows) {
    text += fmt::format("{:>6}", row[0]);
    for (std::size_t i = 1; i + 1 < row.size(); ++i)
      text += fmt::format("  {:>{}}", row[i], std::max<std::size_t>(rows[0][i].size(), 12));
    text += fmt::format("  {}\n", row.back());
  }
  return text;
}

std::string trade_offs_text(const AnyProblem& problem, std::span<const Individual> front) {
  constexpr std::size_t longest_solution = 80;
  const std::size_t count = std::min(front.size(), 11UZ);
  std::vector<Individual> shown;
  shown.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    shown.push_back(front[i * (front.size() - 1) / std::max(count - 1, 1UZ)]);
  auto rows = front_table(problem, shown, 6);
  if (std::ranges::any_of(rows,
                          [](const auto& row) { return row.back().size() > longest_solution; })) {
    for (auto& row : rows) row.pop_back();
  }
  return fmt::format("the front ({} of {}; --json and --out give all):\n", count, front.size()) +
         format_table(rows);
}

std::vector<Facts> front_facts(const AnyProblem& problem, std::span<const Individual> front) {
  std::vector<Facts> all;
  for (const Individual& member : front) {
    Facts& facts = all.emplace_back(figure_facts(problem.presenter.remarks(member.solution)));
    if (problem.has_trade_offs()) {
      facts.insert(facts.begin(), {"costs", costs_of({&member, 1})[0]});
    } else {
      facts.insert(facts.begin(), {{"size", problem.size(member.solution)},
                                   {"value", problem.measure.value(member.cost)}});
      if (!member.objectives.empty()) facts.push_back({"objectives", member.objectives});
    }
    facts.push_back({"solution", problem.presenter.datum(member.solution)});
  }
  return all;
}

}  // namespace strider
