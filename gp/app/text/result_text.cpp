#include "gp/app/text/result_text.hpp"

#include <fmt/format.h>

#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/remarks_text.hpp"
#include "gp/core/text.hpp"
#include "gp/core/version.hpp"
#include "gp/run/trade_offs.hpp"

namespace strider {
namespace {

std::string why(Stop stop) {
  constexpr std::array reasons{
      "nothing can be better",        "the target was reached",
      "the engine came to its end",   "the generations were used up",
      "the evaluations were used up", "the time was used up",
      "a signal stopped it",          "it met the bound for the input as it was read"};
  return reasons.at(static_cast<std::size_t>(stop));
}

std::string value_line(const AnyProblem& problem, const Result& result) {
  const Measure measure = problem.measure;
  if (result.provenance.score) return format_score(*result.provenance.score, measure);
  return format_value(result.value, measure) +
         (problem.objective.noisy ? " in validation; not scored yet" : "");
}

std::string search_line(const Job& job, const Result& result) {
  return fmt::format("search: {}, seed {}, {} generations, {} evaluations, {}{}; {}",
                     job.plan.engine_name, job.plan.seed, result.generation,
                     format_count(static_cast<double>(result.tally.evaluations)),
                     format_duration(result.seconds), stall_text(result), why(result.stop));
}

/// The champion's gain over its parent, case by case.
Score gain_of(const Result& result) {
  std::vector<double> gains = result.provenance.score->values;
  for (std::size_t i = 0; i < gains.size(); ++i) gains[i] -= result.parent_score->values[i];
  return Score::of(std::move(gains), 0);
}

std::string parent_line(const Result& result, const Measure& measure) {
  const Score gain = gain_of(result);
  const bool is_same = result.provenance.score->values == result.parent_score->values;
  return fmt::format("parent: {}; {}", format_score(*result.parent_score, measure),
                     is_same ? "nothing has proved better, so it is still the champion"
                             : fmt::format("the champion differs by {:+.2f} ± {:.2f}", gain.mean,
                                           gain.standard_error));
}

std::string solution_line(const AnyProblem& problem, const Result& result) {
  constexpr std::size_t longest_shown = 2000;
  const std::string label = is_solved(result.value, problem.measure) ? "solution: " : "nearest: ";
  if (result.solution.length() <= longest_shown) {
    const std::string text = problem.presenter.print(result.solution);
    if (text.size() <= longest_shown) return label + text + (text.ends_with('\n') ? "" : "\n");
  }
  return label + "too long to show; --solution FILE and --json give it\n";
}

}  // namespace

std::string format_score(const Score& score, const Measure& measure) {
  return fmt::format("{} ± {:.2f} on {} unseen {}; {}: {}", format_value(score.mean, measure),
                     score.standard_error, score.values.size(), measure.cases, measure.failures,
                     score.failures);
}

std::string result_text(const Job& job, const Result& result, const std::string& folder) {
  const AnyProblem& problem = *job.plan.problem;
  const Measure measure = problem.measure;
  std::string text;
  const auto say = [&](const std::string& line) { text += measure.comment + line + '\n'; };
  if (!is_defined(result.value, measure) && result.solution.empty()) {
    say(fmt::format(
        "{}: {} is undefined or infinite, or a constraint is broken, wherever the search looked",
        no_solution_found, measure.name));
    say(search_line(job, result));
  } else if (result.solution.empty()) {
    say("Stopped in the first generation, with no result yet.");
  } else if (problem.has_trade_offs() && !result.front.empty()) {
    if (const auto volume = FrontVolume::of(costs_of(result.front), job.reference))
      say("hypervolume: " + volume->text());
    if (!folder.empty())
      say("saved: " + (std::filesystem::path(folder) / run_files::front).string());
    text +=
        trade_offs_text(problem, result.front) + problem.presenter.remarks(result.solution).notes;
    say(search_line(job, result));
  } else {
    if (!is_solved(result.value, measure)) say(no_solution_found);
    say(fmt::format("{}: {}", measure.name, value_line(problem, result)));
    if (result.parent_score) say(parent_line(result, measure));
    if (!folder.empty())
      say("saved: " + (std::filesystem::path(folder) / run_files::best).string());
    if (!measure.comment.empty()) {
      text += problem.presenter.print(result.solution);
    } else if (folder.empty() || !result.front.empty() || problem.keep_in) {
      text += solution_line(problem, result);
    }
    text += remarks_text(problem.presenter.remarks(result.solution)) +
            front_text(problem, result.front);
    say(search_line(job, result));
    if (result.generation == 0 && result.stop == Stop::time)
      say("The time ended in the first generation; give it more, or use a smaller population.");
  }
  for (const std::string& doubt : result.doubts) say(doubt_line(doubt));
  if (result.signal != 0 && !folder.empty())
    say(fmt::format("Go on with: {} resume {}", program_name(), folder));
  return text;
}

Facts result_facts(const Job& job, const Result& result, const std::string& folder) {
  const AnyProblem& problem = *job.plan.problem;
  Facts facts{
      {"problem", job.recipe.problem}, {"engine", job.plan.engine_name}, {"seed", job.plan.seed}};
  const auto add = [&](const Facts& more) { facts.insert(facts.end(), more.begin(), more.end()); };
  if (!result.solution.empty()) {
    facts.push_back({"value", result.value});
    facts.push_back({"solution", problem.presenter.datum(result.solution)});
  }
  const Measure measure = problem.measure;
  if (!is_defined(result.value, measure) || (measure.all_or_nothing && !result.solution.empty()))
    add({{"solved", is_solved(result.value, measure)}});
  add(doubts_facts(result.doubts));
  if (const auto& score = result.provenance.score) {
    add({{"standard_error", score->standard_error},
         {measure.failures, score->failures},
         {measure.cases, score->values.size()}});
  }
  if (result.parent_score) {
    add({{"parent_value", result.parent_score->mean},
         {"parent_" + measure.failures, result.parent_score->failures},
         {"difference", gain_of(result).mean},
         {"difference_error", gain_of(result).standard_error}});
  }
  if (const auto& validation = result.provenance.validation) {
    add({{"validation", *validation}, {"work", result.tally.work}});
  }
  if (problem.abilities().grows && !result.solution.empty())
    add({{"size", problem.size(result.solution)}});
  if (!result.solution.empty()) add(remarks_facts(problem.presenter.remarks(result.solution)));
  if (!result.front.empty()) add({{"front", front_facts(problem, result.front)}});
  if (problem.has_trade_offs()) {
    add({{"objectives", measure.objectives}});
    if (const auto volume = FrontVolume::of(costs_of(result.front), job.reference))
      add({{"hypervolume", volume->hypervolume}, {"reference", volume->reference}});
  }
  add({{"evaluations", result.tally.evaluations},
       {"steps", result.tally.steps},
       {"generations", result.generation},
       {"seconds", result.seconds},
       {"stop", name_of(result.stop)}});
  add(result.facts);
  if (!folder.empty()) add({{"folder", folder}});
  return facts;
}

}  // namespace strider
