#include "gp/app/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/app/job.hpp"
#include "gp/app/report/collections.hpp"
#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/remarks_text.hpp"
#include "gp/app/text/result_text.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/axis.hpp"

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
  page.heading(problem.has_trade_offs() ? "The solution with the least " + problem.measure.name
                                        : "The solution");
  const std::string picture = problem.presenter.picture(best);
  if (!picture.empty()) page.picture(picture, "The best solution", problem.presenter.parts(best));
  const std::string text = problem.presenter.print(best);
  const Remarks remarks = problem.presenter.remarks(best);
  if (text.size() > longest_shown) {
    page.paragraph(fmt::format("It is too long to print here; {} has it.", run_files::best));
  } else if (picture.empty() || !remarks.figures.empty()) {
    page.file("solution.txt", text);
  } else {
    page.folded("As text", [&] { page.file("solution.txt", text); });
  }
  if (const std::string more = remarks_text(remarks); !more.empty()) page.code(more);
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

/// A search gains most in its first moments, which would flatten all that follows. Values that span
/// powers of ten get a logarithmic scale, and else the first few may lie off the chart.
void choose_scale(Chart& chart) {
  constexpr double opening = 0.03;  // of the time
  Axis all;
  Axis later;
  for (const Chart::Series& series : chart.series) {
    if (series.hidden || series.x.empty()) continue;
    all.cover(series.y);
    const auto early =
        std::ranges::lower_bound(series.x, opening * series.x.back()) - series.x.begin();
    // A line that is level after its opening still shows its last gain.
    const auto level = std::ranges::find(series.y, series.y.back()) - series.y.begin();
    later.cover(
        std::span(series.y).subspan(std::min(std::max(early, 1Z), std::max(level - 1, 0Z))));
  }
  chart.logarithmic_y = all.low > 0 && all.high > 100 * all.low;
  if (chart.logarithmic_y || all.high - all.low <= 4 * (later.high - later.low) ||
      later.high <= later.low)
    return;
  later.pad();
  chart.y_range = {later.low, later.high};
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
  values.series.push_back(series_of(
      rows, noisy ? "best, in training" : "best, as the search saw it", &HistoryRow::best));
  values.series.push_back(series_of(rows, "mean", &HistoryRow::mean));
  // A few terrible members can make a mean so large that it flattens the other line.
  values.series.back().hidden = !noisy;
  choose_scale(values);
  page.chart(values);
  if (!values.y_range.empty()) {
    page.paragraph(fmt::format("The first moments are off the chart; the search began at {}.",
                               format_value(rows[0].best, problem.measure)));
  }
  if (problem.abilities().grows) {
    page.chart({"time (s)", "nodes", {series_of(rows, "mean size", &HistoryRow::size)}});
  }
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
  if (problem.keep_in) problem.keep_in(folder, FolderUse::report);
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
  if (problem.has_trade_offs())
    add_trade_offs(page, folder / run_files::front, problem.measure, job.reference);
  if (!best.empty() && !has_own) add_solution(page, problem, best);
  if (!problem.has_trade_offs()) add_front(page, folder / run_files::front, problem, best);
  add_history(page, problem, checkpoint.history.rows());
  add_sizes(page, folder, entry, problem, pool);
  add_map(page, folder, entry, problem, has_own ? own->second : ReportSections(), pool);
  if (!best.empty() && has_own && own->second.more) own->second.more(page, folder, pool);
  add_settings(page, job.recipe);
  return page;
}

std::string axis_title(const Measure& measure) {
  return measure.name + (measure.unit.empty() ? "" : " (" + measure.unit + ')');
}

}  // namespace strider
