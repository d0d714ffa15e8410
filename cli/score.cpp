#include "cli/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/core/delivery.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/version.hpp"
#include "sim/score_sheet.hpp"
#include "sim/start.hpp"

namespace strider {
namespace {

void require_steps_out(const Arguments& arguments, const std::vector<Entrant>& entrants) {
  if (arguments.all("FILE").size() > 1) throw InputError("--steps-out: takes one walker at a time");
  require_output("--steps-out", arguments.one("--steps-out"), {entrants[0].path});
}

int score(const Arguments& arguments, const Registry& /*registry*/) {
  Options options;
  arguments.give(options, {"starts", "start", "seconds", "threads"});
  const auto start = read_start(options);
  const int starts =
      options.integer("starts", start ? 1 : default_scoring_cases, {1, starts_per_set}, "");
  if (start && options.is_given("starts")) options.refuse("start", "cannot go with --starts");
  ThreadPool pool(read_threads(options));
  std::vector<std::string> refusals;
  const std::vector<Entrant> entrants = load_entrants(arguments.all("FILE"), options, &refusals);
  for (const std::string& refusal : refusals)
    print_notice(std::string(program_name()) + ": " + refusal + '\n');
  if (entrants.empty()) return 2;
  const bool writes_steps = arguments.has("--steps-out");
  if (writes_steps) require_steps_out(arguments, entrants);

  const ScoreSheet sheet(entrants, pool, starts, start.value_or(1));
  Delivery delivery;
  if (writes_steps) {
    const std::uint64_t shown = start ? *start : median_start(sheet.first());
    const std::string file = arguments.one("--steps-out");
    const Entrant& walker = entrants[0];
    if (delivery.write(file, steps_csv(walker.record(shown), walker.physics.anatomy())))
      print_notice("Wrote the steps of start " + std::to_string(shown) + " to " + file + '\n');
  }
  delivery.print(arguments.has("--json") ? to_json(sheet.facts()) : sheet.text());
  print_notice(sheet.remarks());
  delivery.require_written();
  return refusals.empty() ? 0 : 2;
}

}  // namespace

Command score_command() {
  return {"score",
          "Score walkers on starts that evolution never saw, and compare them",
          {walkers_argument,
           {"--starts", "how many scoring starts (default: 256)"},
           {"--start", "this one start; 0 is the standard one"},
           seconds_argument,
           {"--steps-out", "write each step's sensors and outputs to this CSV file"},
           set_argument,
           threads_argument,
           json_argument},
          score};
}

}  // namespace strider
