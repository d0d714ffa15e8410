#include "gp/app/commands/search_command.hpp"

#include <fmt/format.h>

#include "gp/app/commands/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/app/text/progress_display.hpp"
#include "gp/app/text/result_text.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/run/launch.hpp"
#include "gp/run/signals.hpp"
#include "gp/store/config_file.hpp"

namespace strider {
namespace {

using enum Argument::Takes;

/// The command line outranks the config file, and a budget there replaces the file's whole budget.
Request read_request(const Arguments& arguments, const SearchVariant& variant) {
  const std::vector<std::string> flags{"engine", "preset",      "seed",        "threads", "islands",
                                       "time",   "generations", "evaluations", "target"};
  Request request{variant.problem.empty() ? arguments.one("PROBLEM") : variant.problem,
                  arguments.one("INPUT"), arguments.all("--from")};
  if (arguments.has("--config")) {
    const std::string path = arguments.one("--config");
    ConfigHead config = read_config(read_source(path, megabyte), request.options);
    if (request.problem.empty()) request.problem = config.problem;
    if (!config.problem.empty() && config.problem != request.problem) {
      throw InputError(fmt::format("{}: these are settings for {}, not for {}", path,
                                   config.problem, request.problem));
    }
    // What is typed is meant as it is now.
    request.checksums = config.checksums;
    request.checksums.erase(request.input);
    for (const std::string& path : request.from) request.checksums.erase(path);
    if (request.input.empty()) request.input = config.input;
    if (request.from.empty()) request.from = config.from;
    Options typed;
    arguments.give(typed, flags);
    if (gives_budget(typed)) {
      for (const std::string_view key : Budget::keys) request.options.forget(key);
    }
  }
  if (request.problem.empty()) throw InputError("name a PROBLEM; \"list\" shows them");
  arguments.give(request.options, flags);
  return request;
}

/// Warns as soon as the folder cannot be written, while there is still time to make room.
Result finish_with_progress(Run& run, const Job& job, const RunFolder* folder,
                            const Cluster& cluster) {
  ProgressDisplay display(job.settings.budget, job.plan.problem->measure);
  bool warned = false;
  return run.finish([&](const Progress& progress) {
    if (cluster.is_leader()) display.show(progress);
    const std::string failures = folder != nullptr ? folder->delivery().failures() : "";
    if (!std::exchange(warned, !failures.empty()) && warned)
      print_notice(failures + ". The search goes on, and tries again at each checkpoint.\n");
  });
}

/// What writes a solution in the format that a file's ending asks for; null for the usual one.
std::function<std::string(const AnySolution&)> writer_for(const std::filesystem::path& file,
                                                          const Presenter& presenter) {
  const auto format = presenter.formats.find(lower_case(file.extension().string()));
  if (format == presenter.formats.end()) return nullptr;
  if (!format->second) throw InputError("--solution: " + format->second.error());
  return *format->second;
}

void hand_over(const Result& result, const Job& job, const Arguments& arguments,
               const RunFolder* folder, Delivery& delivery) {
  const AnyProblem& problem = *job.plan.problem;
  if (folder != nullptr) delivery.include(folder->delivery());
  bool saved = folder != nullptr && !delivery.has_failed(folder->path() / run_files::best);
  const std::string path = saved ? folder->path().string() : "";
  const bool json = arguments.has("--json");
  const std::string text =
      json ? to_json(result_facts(job, result, path)) : result_text(job, result, path);
  delivery.print(text);
  if (result.solution.empty()) return;
  if (arguments.has("--solution")) {
    const auto writer = writer_for(arguments.one("--solution"), problem.presenter);
    saved |= delivery.write(arguments.one("--solution"),
                            writer ? writer(result.solution)
                                   : problem.presenter.file(result.solution, result.provenance));
  }
  if (saved || json || delivery.failures().empty()) return;
  // The files that were to hold the solution do not, and the text leaves out a long one.
  if (!text.contains(problem.presenter.print(result.solution)))
    delivery.print(problem.presenter.file(result.solution, result.provenance));
}

}  // namespace

std::vector<Argument> running_arguments() {
  return {{"--time", "stop after this long: 90s, 10m, 8h"},
          {"--generations", "stop at this generation"},
          {"--evaluations", "stop at this many evaluations"},
          {"--target", "stop at a value this good"},
          {"--solution", "also write the solution to this file"},
          {"--independent",
           "under mpirun, a run for each rank; {rank} in an argument is its number", nothing},
          threads_argument,
          json_argument};
}

std::vector<Argument> search_arguments() {
  std::vector<Argument> arguments{
      {"--engine", "the search method (default: the problem's best)"},
      {"--preset", "a named set of defaults"},
      set_argument,
      {"--config", "a TOML file of settings, such as a run's settings.toml"},
      {"--seed", "of all randomness (default: drawn, and printed)"},
      {"--islands", "searches that run side by side and trade members"},
      {"--from", "files of solutions to start from", many},
      {"--out", "a new folder for the run"},
      {"--trace", "print the search step by step", nothing}};
  for (const Argument& argument : running_arguments()) arguments.push_back(argument);
  return arguments;
}

Cluster::Joining read_joining(const Arguments& arguments) {
  return arguments.has("--independent") ? Cluster::Joining::alone
                                        : Cluster::Joining::if_launched_by_mpi;
}

void require_solution_file(const Arguments& arguments, const Recipe& recipe) {
  if (!arguments.has("--solution")) return;
  const std::string file = arguments.one("--solution");
  std::vector<std::string> inputs = recipe.files();
  inputs.push_back(arguments.one("--config"));
  require_output("--solution", file, inputs);
  const Launch launch = Launch::read();
  if (arguments.has("--independent") && !launch.is_alone() && is_replaced_when_written(file) &&
      !file.contains(std::to_string(launch.rank))) {
    throw InputError("--solution: every rank would write " + file + "; put {rank} in its name");
  }
}

int start_search(const Arguments& arguments, const Registry& registry,
                 const SearchVariant& variant) {
  const Cluster cluster(read_joining(arguments));
  Job job = Job::from(registry, read_request(arguments, variant));
  job.plan.seed = cluster.broadcast(job.plan.seed);  // each rank drew its own
  if (job.plan.islands.count < cluster.size()) {
    throw InputError(fmt::format(
        "{0} MPI ranks need --islands {0} or more, or --independent for a run of its own on each",
        cluster.size()));
  }
  if (cluster.is_leader()) require_solution_file(arguments, job.recipe);
  writer_for(arguments.one("--solution"), job.plan.problem->presenter);  // refuses early
  Delivery delivery;
  if (arguments.has("--trace")) {
    // With --json, standard output holds the one object and nothing else.
    job.plan.trace = std::make_shared<Trace>(*job.plan.problem, [&](std::string_view line) {
      arguments.has("--json") ? print_notice(line) : delivery.print(line);
    });
  }

  catch_signals();
  const std::filesystem::path parent = job.plan.problem->keep_in ? "runs" : variant.default_parent;
  const bool kept = arguments.has("--out") || !parent.empty();
  std::unique_ptr<RunFolder> folder;
  if (kept && cluster.is_leader()) {
    folder = arguments.has("--out") ? RunFolder::create(arguments.one("--out"))
                                    : RunFolder::create_under(parent);
    require_solution_file(arguments, job.recipe);  // it may be a file of this very run
    print_notice(fmt::format("Running {} on {} with seed {}, in {}\n", job.plan.engine_name,
                             job.recipe.problem, job.plan.seed, folder->path().string()));
    if (variant.on_start) variant.on_start(folder->path());
  }
  ThreadPool pool(job.threads);
  Run run(job.plan, job.settings, pool, cluster);
  if (kept) run.keep_in(folder.get(), job.recipe);
  return finish_search(run, job, arguments, folder.get(), cluster, delivery);
}

int finish_search(Run& run, const Job& job, const Arguments& arguments, const RunFolder* folder,
                  const Cluster& cluster, Delivery& delivery) {
  writer_for(arguments.one("--solution"), job.plan.problem->presenter);  // on resume too
  const Result result = finish_with_progress(run, job, folder, cluster);
  if (cluster.is_leader()) hand_over(result, job, arguments, folder, delivery);
  delivery.require_written();
  return result.signal != 0 ? 128 + result.signal : 0;
}

Command solve_command() {
  std::vector<Argument> arguments = search_arguments();
  arguments.insert(arguments.begin(), {{"PROBLEM", "see \"list\""}, {"INPUT", "the instance"}});
  return {"solve", "Search for a solution to a problem", arguments,
          [](const Arguments& typed, const Registry& registry) {
            return start_search(typed, registry);
          }};
}

}  // namespace strider
