#include "gp/app/compare/comparison_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/app/compare/convergence.hpp"
#include "gp/app/compare/latex.hpp"
#include "gp/app/compare/standings.hpp"
#include "gp/app/report/report.hpp"
#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/remarks_text.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Table = std::vector<std::vector<std::string>>;

constexpr const char* legend =
    "p: the chance of so large a difference from the leader by luck alone (Mann-Whitney, with "
    "Holm's correction). A12: the chance that a run of the leader beats one of this engine.";

/// Whole values and their quartiles in full; others to five digits.
std::string number(double value) {
  if (!std::isfinite(value)) return "-";
  return fmt::format("{:.{}g}", value, 4 * value == std::floor(4 * value) ? 14 : 5);
}

std::string conditions(const Comparison& comparison) {
  const Budget& budget = comparison.first_job().settings.budget;
  std::vector<std::string> limits;
  if (budget.seconds) limits.push_back(fmt::format("{:g} s of CPU time", *budget.seconds));
  if (budget.evaluations) limits.push_back(fmt::format("{} evaluations", *budget.evaluations));
  if (budget.generations) limits.push_back(fmt::format("{} generations", *budget.generations));
  const std::uint64_t seed = comparison.first_job().plan.seed;
  return fmt::format("Seeds {} to {}, with a budget of {} for each run.", seed,
                     seed + comparison.runs - 1, join(limits, " and "));
}

std::string title_of(const Comparison& comparison, const Heat& heat) {
  std::string title = fmt::format("{}{}{}: {}", comparison.problem, heat.input.empty() ? "" : " ",
                                  heat.input, axis_title(heat.measure()));
  if (heat.best_known) title += ", best known " + number(heat.best_known->value);
  if (heat.target) title += ", target " + number(*heat.target);
  return title;
}

/// Nothing if the best known value is zero.
std::optional<double> gap_percent(const Heat& heat, const Standing& standing) {
  if (!standing.gap || heat.best_known->value == 0) return std::nullopt;
  return 100 * *standing.gap / std::abs(heat.best_known->value);
}

void sort_by_rank(std::vector<Standing>& standings) {
  std::ranges::sort(standings, {},
                    [](const Standing& one) { return std::tie(one.rank, one.label); });
}

Table table_of(const Comparison& comparison, const Heat& heat) {
  std::vector<Standing> standings = standings_of(heat, comparison.currency());
  sort_by_rank(standings);
  Table table(1);
  for (const Standing& standing : standings) {
    table.emplace_back();
    const auto add = [&](const char* name, std::string cell) {
      if (table.size() == 2) table[0].emplace_back(name);
      table.back().push_back(std::move(cell));
    };
    const auto [lower, median, upper] = standing.quartiles;
    add("engine", standing.label);
    if (heat.target) add("success", fmt::format("{}/{}", standing.successes, comparison.runs));
    add("best", number(standing.best));
    add("median", number(median));
    add("quartiles", number(lower) + " to " + number(upper));
    if (const auto percent = gap_percent(heat, standing); heat.best_known) {
      add("gap",
          percent ? fmt::format("{:.2f} %", *percent) : number(standing.gap.value_or(no_cost)));
    }
    if (const auto& effort = standing.to_target; heat.target) {
      add("to target", effort ? fmt::format("{:.3g} s", effort->seconds) : "-");
      add("evaluations", effort ? format_count(effort->evaluations) : "-");
    }
    add("A12", standing.effect ? fmt::format("{:.2f}", *standing.effect) : "-");
    add("p", standing.p_value ? fmt::format("{:.2g}", *standing.p_value) : "leader");
  }
  return table;
}

/// What a reader of the heat's table must know, a line each.
std::vector<std::string> warnings_of(const Comparison& comparison, const Heat& heat) {
  std::vector<std::string> lines;
  for (const Standing& standing : standings_of(heat, comparison.currency())) {
    if (standing.without_value == 0) continue;
    lines.push_back(fmt::format("{}: {} in {} of {} runs", standing.label, no_solution_found,
                                standing.without_value, comparison.runs));
  }
  for (const std::string& doubt : heat.doubts) lines.push_back(doubt_line(doubt));
  return lines;
}

Table mean_ranks(const Overall& overall) {
  std::vector<Standing> standings = overall.standings;
  sort_by_rank(standings);
  Table table{{"engine", "mean rank", "p"}};
  for (const Standing& mean : standings) {
    table.push_back({mean.label, fmt::format("{:.2f}", mean.rank),
                     mean.p_value ? fmt::format("{:.2g}", *mean.p_value) : "leader"});
  }
  return table;
}

std::string friedman_line(const Overall& overall) {
  return fmt::format("Friedman's test of equal ranks: chi-squared {:.3g}, p {:.2g}.",
                     overall.test.chi_squared, overall.test.p_value);
}

Facts facts_of(const Heat& heat, const Contender& contender, const Standing& standing) {
  std::vector<double> values(contender.attempts.size());
  std::ranges::transform(contender.attempts, values.begin(), &Attempt::value);
  Facts facts{{"input", heat.input},
              {"engine", standing.label},
              {"values", values},
              {"best", standing.best},
              {"lower_quartile", standing.quartiles[0]},
              {"median", standing.quartiles[1]},
              {"upper_quartile", standing.quartiles[2]},
              {"rank", standing.rank}};
  const auto add = [&](const char* key, std::optional<double> value) {
    if (value) facts.push_back({key, *value});
  };
  add("target", heat.target);
  if (heat.target) add("success_rate", standing.successes / static_cast<double>(values.size()));
  if (standing.to_target) {
    add("seconds_to_target", standing.to_target->seconds);
    add("evaluations_to_target", standing.to_target->evaluations);
  }
  if (heat.best_known) add("best_known", heat.best_known->value);
  add("gap", standing.gap);
  add("gap_percent", gap_percent(heat, standing));
  add("p_value", standing.p_value);
  add("a12", standing.effect);
  if (standing.without_value > 0) add("runs_without_solution", standing.without_value);
  if (!heat.doubts.empty()) facts.push_back({"doubts", heat.doubts});
  return facts;
}

}  // namespace

std::string comparison_text(const Comparison& comparison) {
  std::string text = conditions(comparison) + '\n';
  for (const Heat& heat : comparison.heats) {
    text += '\n' + title_of(comparison, heat) + '\n' + format_table(table_of(comparison, heat));
    for (const std::string& line : warnings_of(comparison, heat)) text += line + '\n';
  }
  if (comparison.heats.size() > 1) {
    const Overall overall = Overall::of(comparison);
    text += "\nAll inputs\n" + format_table(mean_ranks(overall)) + friedman_line(overall) + '\n';
  }
  return text + '\n' + legend + '\n';
}

std::string comparison_html(const Comparison& comparison) {
  Page page("Engines compared on " + comparison.problem);
  page.paragraph(conditions(comparison) + ' ' + legend);
  for (const Heat& heat : comparison.heats) {
    page.heading(title_of(comparison, heat));
    for (const std::string& line : warnings_of(comparison, heat)) page.warning(line);
    page.table(table_of(comparison, heat));
    if (!heat.has_fronts()) page.chart(convergence_chart(heat, comparison.currency()));
  }
  if (comparison.heats.size() > 1) {
    page.heading("All inputs");
    const Overall overall = Overall::of(comparison);
    page.table(mean_ranks(overall));
    page.paragraph(friedman_line(overall));
  }
  return page.html();
}

std::string comparison_latex(const Comparison& comparison) {
  std::string text;
  for (const Heat& heat : comparison.heats) {
    std::vector caption{title_of(comparison, heat) + '.', conditions(comparison)};
    for (const std::string& line : warnings_of(comparison, heat)) caption.push_back(line + '.');
    text += latex_table(table_of(comparison, heat), join(caption, " "));
  }
  if (comparison.heats.size() == 1) return text;
  const Overall overall = Overall::of(comparison);
  return text + latex_table(mean_ranks(overall), "All inputs. " + friedman_line(overall));
}

std::string comparison_csv(const Comparison& comparison) {
  std::string text = csv_line({"input", "engine", "seed", "value", "seconds", "evaluations",
                               "seconds_to_target", "evaluations_to_target", "notes"});
  const auto seconds = [](const Effort& effort) { return fmt::format("{:.6f}", effort.seconds); };
  for (const Heat& heat : comparison.heats) {
    for (const Contender& contender : heat.contenders) {
      for (const Attempt& run : contender.attempts) {
        const bool found = is_defined(run.value, heat.measure());
        std::vector<std::string> notes = heat.doubts;
        if (!found) notes.emplace_back(no_solution_found);
        text +=
            csv_line({heat.input, contender.label, std::to_string(run.seed),
                      found ? to_text(run.value) : "", seconds(run.spent),
                      number(run.spent.evaluations), run.to_target ? seconds(*run.to_target) : "",
                      run.to_target ? number(run.to_target->evaluations) : "", join(notes, ". ")});
      }
    }
  }
  return text;
}

Facts comparison_facts(const Comparison& comparison) {
  std::vector<Facts> results;
  for (const Heat& heat : comparison.heats) {
    const std::vector<Standing> standings = standings_of(heat, comparison.currency());
    for (std::size_t i = 0; i < standings.size(); ++i) {
      results.push_back(facts_of(heat, heat.contenders[i], standings[i]));
    }
  }
  Facts facts{{"problem", comparison.problem},
              {"runs", std::int64_t{comparison.runs}},
              {"seed", comparison.first_job().plan.seed},
              {"results", results}};
  if (comparison.heats.size() == 1) return facts;
  const Overall overall = Overall::of(comparison);
  std::vector<Facts> ranks;
  for (const Standing& standing : overall.standings) {
    Facts& own =
        ranks.emplace_back(Facts{{"engine", standing.label}, {"mean_rank", standing.rank}});
    if (standing.p_value) own.push_back({"p_value", *standing.p_value});
  }
  facts.push_back({"ranks", ranks});
  facts.push_back({"friedman", Facts{{"chi_squared", overall.test.chi_squared},
                                     {"p_value", overall.test.p_value}}});
  return facts;
}

}  // namespace strider
