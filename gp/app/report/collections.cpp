#include "gp/app/report/collections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/app/report/report.hpp"
#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/result_text.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/run/publish.hpp"
#include "gp/run/trade_offs.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

/// With the answer among them, smallest first. Returns the answer's place.
std::size_t read_front(std::vector<Individual>& front, const fs::path& file,
                       const AnyProblem& problem, const AnySolution& answer) {
  const TableFile table(file);
  const auto add = [&](AnySolution solution) {
    const Outcome outcome = problem.objective.outcome(solution);
    front.emplace_back(std::move(solution), outcome.cost).objectives = outcome.objectives;
  };
  for (const TableFile::Row& row : table.rows()) {
    add(problem.presenter.parse({file, unmarked(table.cell(row, table.names().size() - 1))}));
  }
  const auto text_of = [&](const Individual& member) {
    return problem.presenter.print(member.solution);
  };
  const std::string wanted = problem.presenter.print(answer);
  if (!std::ranges::contains(front, wanted, text_of)) add(answer);
  std::ranges::stable_sort(front, {},
                           [&](const Individual& member) { return problem.size(member.solution); });
  return std::ranges::find(front, wanted, text_of) - front.begin();
}

/// "leg crossings (a second)"
std::string behaviour_title(const Measure& measure, std::size_t axis) {
  const std::string& unit = measure.behaviour_units[axis].first;
  return measure.behaviour[axis] + (unit.empty() ? "" : " (" + unit + ')');
}

}  // namespace

void add_front(Page& page, const fs::path& file, const AnyProblem& problem,
               const AnySolution& answer) {
  if (!exists(file) || answer.empty()) return;
  const Measure& measure = problem.measure;
  std::vector<Individual> front;
  Chart chart{"size (nodes)", axis_title(measure), {{"the best of each size"}, {"the answer"}}};
  chart.chosen = read_front(front, file, problem, answer);
  const auto rows = front_table(problem, front, 4);
  for (std::size_t i = 0; i < front.size(); ++i) {
    const std::vector<std::string>& row = rows[i + 1];
    std::vector<std::string> figures;
    for (std::size_t column = 1; column + 1 < row.size(); ++column)
      figures.push_back(rows[0][column] + ' ' + row[column]);
    const AnySolution& solution = front[i].solution;
    chart.exhibits.push_back({row[0] + (i == chart.chosen ? " nodes: the answer" : " nodes"),
                              join(figures, "; "), problem.presenter.picture(solution),
                              "nodes-" + row[0] + ".txt", problem.presenter.print(solution)});
    for (Chart::Series& series : std::span(chart.series).first(i == chart.chosen ? 2 : 1)) {
      series.x.push_back(static_cast<double>(problem.size(solution)));
      series.y.push_back(measure.value(front[i].cost));
    }
  }
  const auto [low, high] = std::ranges::minmax(chart.series[0].y);
  chart.logarithmic_y = low > 0 && high > 10 * low;
  page.heading("The best of each size");
  page.paragraph(fmt::format(
      "The figure at the top of this page is the answer's {}, {}. A larger solution may do better "
      "here, but too little for its size, and so was not chosen. The chart of progress has the "
      "search's own figures, from before a solution was put in its final form. Click a point, or "
      "choose from the list, to see any of them.",
      measure.name, format_figure(chart.series[1].y[0], 4)));
  page.chart(chart);
  page.folded("As a table", [&] { page.table(rows); });
}

void add_trade_offs(Page& page, const fs::path& file, const Measure& measure,
                    const std::vector<double>& reference) {
  constexpr std::size_t most_listed = 1000;
  if (!exists(file)) return;
  const TableFile table(file);
  FrontCosts front;
  std::vector<std::vector<std::string>> rows{measure.objectives};
  rows[0].emplace_back("solution");
  for (const TableFile::Row& row : table.rows()) {
    std::vector<double>& costs = front.emplace_back();
    std::vector<std::string> cells;
    while (costs.size() < measure.objectives.size())
      cells.push_back(format_figure(costs.emplace_back(table.number(row, costs.size())), 6));
    cells.push_back(unmarked(table.cell(row, table.names().size() - 1)));
    if (rows.size() <= most_listed) rows.push_back(std::move(cells));
  }
  if (front.empty()) return;
  page.heading("The front");
  const auto volume = FrontVolume::of(front, reference);
  page.paragraph(fmt::format("None of these {} solutions beats another in every objective.{}",
                             front.size(),
                             volume ? " Their hypervolume is " + volume->text() + '.' : ""));
  page.picture(front_picture(front, measure.objectives), "The front");
  page.folded(fmt::format("{} of them as a table", rows.size() - 1), [&] { page.table(rows); });
}

void add_sizes(Page& page, const fs::path& folder, const ProblemEntry& entry,
               const AnyProblem& problem, ThreadPool& pool) {
  const fs::path index_file = folder / run_files::sizes / "index.csv";
  if (!exists(index_file) || !problem.objective.noisy) return;
  const TableFile index(index_file);
  const Measure measure = problem.measure;
  Evaluator evaluator(problem, pool, never_interrupt);
  Chart::Series curve{"on unseen " + measure.cases};
  std::vector<std::vector<std::string>> rows{{"file", "nodes", measure.name, measure.failures}};
  for (const TableFile::Row& row : index.rows()) {
    const fs::path file = fs::path(run_files::sizes) / index.cell(row, index.column("file"));
    if (!exists(folder / file)) continue;
    const AnySolution solution = problem.presenter.parse(entry.read_solution(folder / file));
    const Score score = evaluator.score(solution);
    curve.x.push_back(static_cast<double>(problem.size(solution)));
    curve.y.push_back(score.mean);
    rows.push_back(
        {file, std::to_string(problem.size(solution)),
         fmt::format("{} ± {:.2f}", format_value(score.mean, measure), score.standard_error),
         fmt::format("{} of {}", score.failures, score.values.size())});
  }
  if (curve.x.empty()) return;
  page.heading("The best of each size");
  page.chart({"nodes", axis_title(measure), {curve}});
  page.table(rows);
}

void add_map(Page& page, const fs::path& folder, const ProblemEntry& entry,
             const AnyProblem& problem, const ReportSections& sections, ThreadPool& pool) {
  constexpr double longest_side = 1000;
  const fs::path index_file = folder / run_files::map / "index.csv";
  if (!exists(index_file) || !problem.objective.noisy) return;
  const TableFile index(index_file);
  const Measure& measure = problem.measure;
  Evaluator evaluator(problem, pool, never_interrupt);
  HeatMap map{0,  behaviour_title(measure, 0),       behaviour_title(measure, 1),
              {}, measure.behaviour_units[0].second, measure.behaviour_units[1].second};
  for (const TableFile::Row& row : index.rows()) {
    const auto whole = [&](const std::string& name) {
      return static_cast<int>(std::clamp(index.number(row, index.column(name)), 0.0, longest_side));
    };
    const auto trait = [&](std::size_t axis) {
      const auto& [unit, end] = measure.behaviour_units[axis];
      return fmt::format("{} {:.3g}{}{}", measure.behaviour[axis],
                         end * index.number(row, index.names().size() - 2 + axis),
                         unit.empty() ? "" : " ", unit);
    };
    const std::string name(index.cell(row, index.column("file")));
    const fs::path file = folder / run_files::map / fs::path(name).filename();
    if (!is_regular_file(file)) continue;
    const Source source = entry.read_solution(file);
    const AnySolution solution = problem.presenter.parse(source);
    const Score score = evaluator.score(solution);
    map.side = whole("side");
    map.cells.push_back(
        {whole("column"),
         whole("row"),
         -measure.cost(score.mean),
         fmt::format("{:.{}f}", score.mean, std::abs(score.mean) < 10 ? 1 : 0),
         {fmt::format("map/{}: {}", name, format_value(score.mean, measure)),
          fmt::format("{}; {}; {}", format_score(score, measure), trait(0), trait(1)),
          sections.portrait ? sections.portrait(file, score) : problem.presenter.picture(solution),
          name, source.text}});
  }
  if (map.cells.empty()) return;
  const auto [worst, best] =
      std::ranges::minmax(map.cells | std::views::transform(&HeatMap::Cell::heat));
  for (HeatMap::Cell& cell : map.cells)
    cell.heat = best > worst ? (cell.heat - worst) / (best - worst) : 1;
  page.heading("The map of behaviours");
  page.paragraph("The best of each kind that the search found, with its score on unseen " +
                 measure.cases +
                 "; darker is better. Click a cell to see it, and to get its file.");
  page.heat_map(map);
}

}  // namespace strider
