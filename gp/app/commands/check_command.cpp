#include <fmt/format.h>

#include "gp/app/commands/commands.hpp"
#include "gp/app/job.hpp"
#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/remarks_text.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/search/check_moves.hpp"

namespace strider {
namespace {

int check_own_moves(const AnyProblem& problem, const std::string& name,
                    const Arguments& arguments) {
  if (!problem.abilities().incremental)
    throw InputError(name + " has no moves of its own to check");
  constexpr std::int64_t steps = 1000;
  Rng rng;
  const std::optional<std::string> fault = check_moves(problem, steps, rng);
  const std::string verdict =
      fault.value_or(fmt::format("every incremental cost was right, on a walk of {} steps", steps));
  const Facts facts{{"problem", name}, {"passed", !fault}, {"verdict", verdict}};
  print_result(arguments.has("--json") ? to_json(facts) : verdict + '\n');
  return fault ? 1 : 0;
}

int check_solution(const AnyProblem& problem, const std::string& name, const Source& file,
                   const Arguments& arguments) {
  const AnySolution solution = problem.presenter.parse(file);
  const Measure measure = problem.measure;
  const Outcome outcome = problem.objective.outcome(solution);
  const double value = measure.value(outcome.cost);
  const bool defined = is_defined(value, measure);
  const Remarks remarks = problem.presenter.remarks(solution);
  Facts facts{{"problem", name}, {"value", value}};
  if (!defined) facts.push_back({"solved", false});
  for (const Facts& more : {doubts_facts(measure.doubts), remarks_facts(remarks)})
    facts.insert(facts.end(), more.begin(), more.end());
  const std::string shown =
      defined ? format_value(value, measure)
              : "undefined or infinite, or a constraint is broken, so this is no solution";
  std::string text = fmt::format("{}: {}\n{}", measure.name, shown, remarks_text(remarks));
  if (outcome.violation > 0 && std::isfinite(outcome.violation)) {
    facts.push_back({"violation", outcome.violation});
    text += fmt::format("violation: {:.10g}\n", outcome.violation);
  } else if (problem.has_trade_offs() && defined) {
    std::vector costs{outcome.cost};
    costs.append_range(outcome.objectives);
    facts.push_back({"costs", costs});
    for (std::size_t i = 1; i < costs.size(); ++i)
      text += fmt::format("{}: {:.10g}\n", measure.objectives[i], costs[i]);
  }
  for (const std::string& doubt : measure.doubts) text += doubt_line(doubt) + '\n';
  print_result(arguments.has("--json") ? to_json(facts) : text);
  return defined ? 0 : 1;
}

int check(const Arguments& arguments, const Registry& registry) {
  const ProblemEntry& entry = registry.problem(arguments.one("PROBLEM"));
  if (entry.abilities.noisy) throw InputError(entry.name + " has no exact value to check");
  // A problem that takes no INPUT has its SOLUTION in that place.
  const bool shifted = entry.input.empty() && !arguments.has("SOLUTION");
  const std::string path = arguments.one(shifted ? "INPUT" : "SOLUTION");
  if (path.empty() != arguments.has("--moves"))
    throw InputError("check takes either a SOLUTION or --moves");
  Options options;
  arguments.give(options, {});
  const ProblemLoader load = entry.configure(options);
  options.refuse_unknown();
  const auto problem = load(open_input(entry, shifted ? "" : arguments.one("INPUT")));
  if (arguments.has("--moves")) return check_own_moves(*problem, entry.name, arguments);
  const Source file = entry.read_solution(solution_path(path));
  return check_solution(*problem, entry.name, file, arguments);
}

}  // namespace

Command check_command() {
  using enum Argument::Takes;
  return {"check",
          "Work out the value of anyone's solution",
          {{"PROBLEM", "see \"list\"", one, true},
           {"INPUT", "the instance"},
           {"SOLUTION", "a file"},
           {"--moves", "in its place, test the problem's incremental costs", nothing},
           set_argument,
           json_argument},
          check};
}

}  // namespace strider
