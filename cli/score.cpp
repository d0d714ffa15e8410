#include <fmt/core.h>

#include "cli/commands.hpp"
#include "gp/core/facts.hpp"
#include "gp/core/files.hpp"
#include "sim/scoring.hpp"
#include "sim/start.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

int score(const Arguments& arguments, const Registry& /*registry*/) {
  Options options;
  arguments.give(options, {"starts", "start", "seconds", "threads"});
  const auto start = options.optional_integer("start", {0, 1'000'000'000'000'000}, "");
  const int starts =
      options.integer("starts", start ? 1 : default_scoring_cases, {1, starts_per_set}, "");
  if (start && options.is_given("starts")) options.refuse("start", "cannot go with --starts");
  ThreadPool pool(read_threads(options));

  std::string text;
  std::vector<Facts> walkers;
  for (const std::string& path : arguments.all("FILE")) {
    const Walker walker = load_walker(path);
    Options own = options;
    const Physics physics = Physics::read(own, walker.physics);
    own.refuse_unknown();
    const WalkerScore score =
        score_walker(walker.programs, physics, pool, starts, start.value_or(1));
    std::vector<double> distances;
    for (const Episode& episode : score.episodes) distances.push_back(episode.distance);
    text += fmt::format("{}: {:.2f} {} ± {:.2f}; falls on {} of {} starts\n", path, score.mean,
                        physics.unit(), score.standard_error, score.failures, starts);
    walkers.push_back({{"file", path},
                       {"score", score.mean},
                       {"standard_error", score.standard_error},
                       {"falls", score.failures},
                       {"starts", score.values.size()},
                       {"distances", distances}});
  }
  Facts facts = walkers[0];
  if (walkers.size() > 1) facts.push_back({"walkers", walkers});
  print_result(arguments.has("--json") ? to_json(facts) : text);
  return 0;
}

}  // namespace

Command score_command() {
  return {"score",
          "Score walkers on starts that evolution never saw",
          {{"FILE", "walker files", Argument::Takes::many, true},
           {"--starts", "how many scoring starts (default: 256)"},
           {"--start", "this one start; 0 is the standard one"},
           {"--seconds", "the length of an episode (default: the file's)"},
           set_argument,
           threads_argument,
           json_argument},
          score};
}

}  // namespace strider
