#include "gp/app/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/app/job.hpp"
#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/remarks_text.hpp"
#include "gp/app/text/result_text.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

std::string title_of(const Recipe& recipe) {
  constexpr std::size_t longest = 60;
  const fs::path input = recipe.input_argument;
  const std::string name = input.is_absolute() ? input.filename() : input;
  return recipe.problem + (name.empty() || name.size() > longest ? "" : ' ' + name);
}

/// The solution is scored again, because its file may be newer than the checkpoint.
void add_summary(Page& page, const Job& job, const Checkpoint& checkpoint, const AnySolution& best,
                 ThreadPool& pool) {
  const AnyProblem& problem = *job.plan.problem;
  const Measure measure = problem.measure;
  std::optional<Score> score;
  std::optional<double> value;
  const std::vector<HistoryRow>& rows = checkpoint.history.rows();
  if (!best.empty()) {
    if (problem.objective.noisy) score = Evaluator(problem, pool, never_interrupt).score(best);
    value = score ? score->mean : measure.value(problem.objective.cost(best));
  } else if (!rows.empty() && !is_defined(rows.back().best, measure)) {
    value = rows.back().best;
  }
  const auto evaluations = static_cast<double>(rows.empty() ? 0 : rows.back().evaluations);
  page.figures({{measure.name, value ? format_value(*value, measure) : "none yet"},
                {"engine", job.plan.engine_name},
                {"time", format_duration(checkpoint.seconds)},
                {"generations", std::to_string(checkpoint.generation)},
                {"evaluations", format_count(evaluations)},
                {"seed", std::to_string(job.plan.seed)}});
  if (value && !is_solved(*value, measure)) page.warning(no_solution_found);
  for (const std::string& doubt : measure.doubts) page.warning(doubt_line(doubt));
  if (score) page.paragraph("The champion scores " + format_score(*score, measure) + '.');
}

void add_solution(Page& page, const AnyProblem& problem, const AnySolution& best) {
  constexpr std::size_t longest_shown = 100'000;
  page.heading("The solution");
  const std::string picture = problem.presenter.picture(best);
  if (!picture.empty()) page.picture(picture, "The best solution");
  const std::string text = problem.presenter.print(best);
  const Remarks remarks = problem.presenter.remarks(best);
  if (text.size() > longest_shown) {
    page.paragraph(fmt::format("It is too long to print here; {} has it.", run_files::best));
  } else if (picture.empty() || !remarks.figures.empty()) {
    page.code(text);
  } else {
    page.folded_code("As text", text);
  }
  if (const std::string more = remarks_text(remarks); !more.empty()) page.code(more);
}

void add_front(Page& page, const fs::path& file) {
  if (!exists(file)) return;
  const TableFile front(file);
  std::vector<std::vector<std::string>> rows{front.names()};
  for (const TableFile::Row& row : front.rows()) {
    std::vector<std::string>& cells = rows.emplace_back();
    for (std::size_t i = 0; i < front.names().size(); ++i) cells.emplace_back(front.cell(row, i));
    // csv_line() marks a text that a spreadsheet would take for a formula.
    std::string& solution = cells.back();
    if (solution.starts_with('\'')) solution.erase(0, 1);
  }
  page.heading("The best of each size");
  page.table(rows);
}

/// A noisy problem's front. The search's own figures flatter it, so each member is scored again.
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

/// One column of the history against time, thinned to about as many points as a chart has pixels.
Chart::Series series_of(const std::vector<HistoryRow>& rows, std::string name, auto column) {
  constexpr std::size_t most_points = 1000;
  const std::size_t stride = rows.size() / most_points + 1;
  Chart::Series series{std::move(name)};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::optional<double> value = rows[i].*column;
    if (!value || (i % stride != 0 && i + 1 != rows.size())) continue;
    series.x.push_back(rows[i].seconds);
    series.y.push_back(*value);
  }
  return series;
}

void add_history(Page& page, const AnyProblem& problem, const std::vector<HistoryRow>& rows) {
  page.heading("Progress");
  if (rows.empty()) {
    return page.paragraph("The history is saved with each checkpoint, and has no rows yet.");
  }
  const bool noisy = problem.objective.noisy;
  Chart values{"time (s)", axis_title(problem.measure)};
  if (noisy) {
    values.series.push_back(series_of(rows, "champion, in validation", &HistoryRow::validation));
  }
  values.series.push_back(series_of(rows, noisy ? "best, in training" : "best", &HistoryRow::best));
  values.series.push_back(series_of(rows, "mean", &HistoryRow::mean));
  // A few terrible members can make a mean so large that it flattens the other line.
  values.series.back().hidden = !noisy;
  page.chart(values);
  if (problem.abilities().grows) {
    page.chart({"time (s)", "nodes", {series_of(rows, "mean size", &HistoryRow::size)}});
  }
}

/// The cells' training fitness flatters them, so each is scored on the unseen cases.
HeatMap score_map(const fs::path& folder, const TableFile& index, const ProblemEntry& entry,
                  Evaluator& evaluator) {
  const AnyProblem& problem = evaluator.problem();
  const Measure measure = problem.measure;
  constexpr double longest_side = 1000;
  const std::size_t x_column = index.names().size() - 2;
  HeatMap map{0, index.names().at(x_column), index.names().back()};
  for (const TableFile::Row& row : index.rows()) {
    const auto whole = [&](const std::string& name) {
      return static_cast<int>(std::clamp(index.number(row, index.column(name)), 0.0, longest_side));
    };
    const std::string file = "map/" + std::string(index.cell(row, index.column("file")));
    if (!exists(folder / file)) continue;
    const Score score =
        evaluator.score(problem.presenter.parse(entry.read_solution(folder / file)));
    const double value = score.mean;
    map.side = whole("side");
    map.cells.push_back(
        {whole("column"), whole("row"), -measure.cost(value),
         fmt::format("{:.{}f}", value, std::abs(value) < 100 ? 1 : 0), file,
         fmt::format("{}; {} {:.2f}; {} {:.2f}", format_score(score, measure), map.x_title,
                     index.number(row, x_column), map.y_title, index.number(row, x_column + 1))});
  }
  if (map.cells.empty()) return map;
  const auto [worst, best] = std::ranges::minmax(map.cells, {}, &HeatMap::Cell::heat);
  for (HeatMap::Cell& cell : map.cells) {
    cell.heat = best.heat > worst.heat ? (cell.heat - worst.heat) / (best.heat - worst.heat) : 1;
  }
  return map;
}

void add_map(Page& page, const fs::path& folder, const ProblemEntry& entry,
             const AnyProblem& problem, ThreadPool& pool) {
  const fs::path index = folder / run_files::map / "index.csv";
  if (!exists(index) || !problem.objective.noisy) return;
  Evaluator evaluator(problem, pool, never_interrupt);
  const HeatMap map = score_map(folder, TableFile(index), entry, evaluator);
  if (map.cells.empty()) return;
  page.heading("The map of behaviours");
  page.paragraph("The best of each kind that the search found, with its score on unseen " +
                 problem.measure.cases +
                 "; darker is better. Point at a cell for its file, or click to open it.");
  page.heat_map(map);
}

void add_settings(Page& page, const Recipe& recipe) {
  std::vector<std::vector<std::string>> rows{{"setting", "value"}, {"problem", recipe.problem}};
  if (!recipe.input_argument.empty()) rows.push_back({"input", recipe.input_argument});
  for (const auto& [key, value] : recipe.settings) rows.push_back({key, to_text(value)});
  page.heading("Settings");
  page.table(rows);
}

}  // namespace

Page report_on(const fs::path& folder, const Checkpoint& checkpoint, const Registry& registry,
               ThreadPool& pool) {
  const Job job = Job::from(registry, checkpoint.recipe);
  const AnyProblem& problem = *job.plan.problem;
  const ProblemEntry& entry = registry.problem(job.recipe.problem);
  AnySolution best;
  if (const fs::path file = folder / run_files::best; exists(file)) {
    best = problem.presenter.parse(entry.read_solution(file));
    if (!problem.objective.noisy && problem.objective.cost(best) == no_cost) best = {};
  }
  const auto own = registry.report_sections.find(entry.name);
  const bool has_own = own != registry.report_sections.end();

  Page page(title_of(job.recipe) + ": " + canonical(folder).filename().string());
  add_summary(page, job, checkpoint, best, pool);
  if (!best.empty() && has_own) own->second.solution(page, folder, pool);
  if (!best.empty() && !has_own) add_solution(page, problem, best);
  add_front(page, folder / run_files::front);
  add_history(page, problem, checkpoint.history.rows());
  add_sizes(page, folder, entry, problem, pool);
  add_map(page, folder, entry, problem, pool);
  if (!best.empty() && has_own && own->second.more) own->second.more(page, folder, pool);
  add_settings(page, job.recipe);
  return page;
}

std::string axis_title(const Measure& measure) {
  return measure.name + (measure.unit.empty() ? "" : " (" + measure.unit + ')');
}

}  // namespace strider
