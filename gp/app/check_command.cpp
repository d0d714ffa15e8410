#include <fmt/core.h>

#include "gp/app/commands.hpp"
#include "gp/app/job.hpp"
#include "gp/app/progress_display.hpp"
#include "gp/app/remarks_text.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"

namespace strider {
namespace {

int check(const Arguments& arguments, const Registry& registry) {
  const ProblemEntry& entry = registry.problem(arguments.one("PROBLEM"));
  if (entry.abilities.noisy) throw InputError(entry.name + " has no exact value to check");
  Options options;
  arguments.give(options, {});
  const ProblemLoader load = entry.configure(options);
  options.refuse_unknown();
  const auto problem = load(open_input(entry, arguments.one("INPUT")));
  const AnySolution solution =
      problem->parse(read_source(arguments.one("SOLUTION"), entry.largest_solution_file));
  const Measure measure = problem->measure();
  const double value = measure.value(problem->cost(solution));
  const Remarks remarks = problem->remarks(solution);
  Facts facts = remarks_facts(remarks);
  facts.insert(facts.begin(), {{"problem", entry.name}, {"value", value}});
  print_result(arguments.has("--json")
                   ? to_json(facts)
                   : fmt::format("{}: {}\n{}", measure.name, format_value(value, measure),
                                 remarks_text(remarks)));
  return 0;
}

}  // namespace

Command check_command() {
  using enum Argument::Takes;
  return {"check",
          "Work out the value of anyone's solution",
          {{"PROBLEM", "see \"list\"", one, true},
           {"INPUT", "the instance", one, true},
           {"SOLUTION", "a file", one, true},
           set_argument,
           json_argument},
          check};
}

}  // namespace strider
