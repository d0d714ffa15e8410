#include <fmt/format.h>

#include "gp/app/commands/commands.hpp"
#include "gp/app/commands/search_command.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/run/signals.hpp"

namespace strider {
namespace {

int resume(const Arguments& arguments, const Registry& registry) {
  const Cluster cluster(read_joining(arguments));
  catch_signals();
  const auto folder = cluster.is_leader() ? RunFolder::open(arguments.one("DIR")) : nullptr;
  Checkpoint checkpoint = cluster.broadcast(folder ? folder->read_checkpoint() : Checkpoint());
  if (cluster.is_leader()) require_solution_file(arguments, checkpoint.recipe);
  Options overrides;
  arguments.give(overrides, {"threads", "time", "generations", "evaluations", "target"});
  const Job job = Job::resumed(registry, checkpoint, overrides);
  if (folder) {
    print_notice(fmt::format("Resuming {} on {} after generation {} and {}\n", job.plan.engine_name,
                             job.recipe.problem, checkpoint.generation,
                             format_duration(checkpoint.seconds)));
  }
  ThreadPool pool(job.threads);
  Run run(job.plan, job.settings, pool, cluster);
  run.keep_in(folder.get(), job.recipe);
  run.restore(std::move(checkpoint));
  if (const auto stop = run.reason_to_stop();
      folder && stop && *stop != Stop::optimum && *stop != Stop::engine) {
    print_notice("This run has used up its budget. To go further, add one, such as --time 1h\n");
  }
  Delivery delivery;
  return finish_search(run, job, arguments, folder.get(), cluster, delivery);
}

}  // namespace

Command resume_command() {
  std::vector<Argument> arguments = running_arguments();
  arguments[0].help = "go on for this much longer: 90s, 10m, 8h";
  arguments.insert(arguments.begin(), {"DIR", "the run's folder", Argument::Takes::one, true});
  return {"resume", "Go on with a run, with a new budget if one is given", arguments, resume};
}

}  // namespace strider
