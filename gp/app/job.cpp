#include "gp/app/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <random>

#include "gp/app/suggestions.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"

namespace strider {
namespace {

/// Returns the chosen preset, which is empty by default.
Preset read_preset(const ProblemEntry& problem, Options& options) {
  std::vector<std::string> names{"default"};
  for (const auto& [name, preset] : problem.presets) names.push_back(name);
  const std::string name = options.word("preset", "default", names, "a named set of defaults");
  return problem.presets.contains(name) ? problem.presets.at(name) : Preset();
}

const EngineEntry& read_engine(const Registry& registry, const ProblemEntry& problem,
                               const AnyProblem* instance, Options& options) {
  const std::vector<std::string> fitting = registry.engines_for(problem, instance);
  if (fitting.empty())
    throw InputError("no engine fits " + problem.name + "; give it mutate, a State or parameters");
  const EngineEntry& engine =
      registry.engine(options.text("engine", fitting[0], "the search method"));
  if (!std::ranges::contains(fitting, engine.name)) {
    options.refuse("engine", fmt::format("{} does not fit {}; these do: {}", engine.name,
                                         problem.name, join(fitting, ", ")));
  }
  return engine;
}

std::vector<double> read_reference(Options& options, const Measure& measure) {
  if (options.is_given("target"))
    options.refuse("target", "a front of several objectives has no one value to reach");
  const std::string text =
      options.text("reference", fmt::format("{}", fmt::join(measure.reference, ",")),
                   "the point up to which the front's hypervolume is measured");
  std::vector<double> reference;
  for_each_item(text, [&](std::string_view item) {
    if (!parse_real(item)) options.refuse("reference", in_quotes(item) + " is not a finite number");
    reference.push_back(*parse_real(item));
  });
  if (!reference.empty() && reference.size() != measure.objectives.size()) {
    options.refuse("reference", fmt::format("it has {} numbers, for {} objectives",
                                            reference.size(), measure.objectives.size()));
  }
  return reference;
}

/// `remedy` is how a user names the file on the command line.
void require_unchanged(const Checksums& checksums, const std::string& path, const Source& source,
                       std::string_view remedy) {
  if (!checksums.contains(path) || checksums.at(path) == checksum_of(source)) return;
  throw InputError(
      fmt::format("{} has changed since the run that --config repeats. To use it as it is now, "
                  "name it on the command line: {} {}",
                  path, remedy, path));
}

/// A file's path in a form that holds in any folder. Any other argument stays as it is.
std::string full_path(const std::string& argument) {
  if (std::error_code no_path; !std::filesystem::exists(argument, no_path)) return argument;
  return std::filesystem::absolute(argument).lexically_normal();
}

Job assemble(const Registry& registry, Recipe recipe, Options& options) {
  const ProblemEntry& entry = registry.problem(recipe.problem);
  if (entry.inherit && !recipe.seeds.empty()) entry.inherit(recipe.seeds[0], options);
  const Preset preset = read_preset(entry, options);
  const auto apply_preset = [&] {
    for (const auto& [key, value] : preset) options.suggest(key, value);
  };
  apply_preset();
  // The instance has the last word, but a pairing that cannot fit is refused before it is read.
  Options early = options;
  const std::string& scope = read_engine(registry, entry, nullptr, early).name;
  options.enter(options.is_given("engine") ? scope : entry.engine);
  SearchOptions search = SearchOptions::read(options, entry.default_seconds);
  const std::shared_ptr<const AnyProblem> problem = entry.configure(options)(recipe.input);
  const Abilities abilities = problem->abilities();
  // To suggest anything a problem may first have to study its instance, which counts as searching.
  const auto read = std::chrono::steady_clock::now();
  options.enter("");  // it may suggest the engine too
  take_suggestions(*problem, registry, options);
  search.run.preparation_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - read).count();
  apply_preset();  // it outranks what the instance suggests, for any engine and then for this one
  const EngineEntry& engine = read_engine(registry, entry, problem.get(), options);
  options.enter(engine.name);
  apply_preset();
  SearchPlan plan{problem, engine.name, engine.configure(options, abilities, registry.engines),
                  search.seed, search.islands};
  std::vector<double> reference;
  if (problem->has_trade_offs()) reference = read_reference(options, problem->measure);
  for (const auto& [key, value] : recipe.settings) {
    if (std::ranges::contains(options.declared(), key, &Option::key)) continue;
    print_notice(fmt::format("The run's setting {} no longer exists, and is dropped.\n", key));
    options.forget(key);
  }
  options.refuse_unknown();

  for (const Source& seed : recipe.seeds) plan.seeds.push_back(problem->presenter.parse(seed));
  recipe.settings.clear();
  for (const Option& option : options.declared()) {
    // Threads belong to the machine, and change no result.
    if (option.key == "threads" || std::holds_alternative<std::monostate>(option.value)) continue;
    recipe.settings.emplace_back(option.key, option.value);
  }
  return {std::move(recipe), std::move(plan), search.run, search.threads, std::move(reference)};
}

}  // namespace

Source open_input(const ProblemEntry& problem, const std::string& argument) {
  if (problem.input.empty() && !argument.empty()) {
    throw InputError(
        fmt::format("{} takes no INPUT, and was given {}", problem.name, in_quotes(argument)));
  }
  if (!problem.input.empty() && argument.empty()) {
    throw InputError(fmt::format("{} needs an INPUT: {}", problem.name, problem.input));
  }
  return problem.open ? problem.open(argument) : Source{"INPUT", argument};
}

bool gives_budget(const Options& options) {
  return std::ranges::any_of(Budget::keys,
                             [&](std::string_view key) { return options.is_given(key); });
}

SearchOptions SearchOptions::read(Options& options, double default_seconds) {
  constexpr Range<std::int64_t> seeds{0, std::numeric_limits<std::int64_t>::max()};
  return {static_cast<std::uint64_t>(
              options.optional_integer("seed", seeds, "of all randomness; drawn if not set")
                  .value_or(0)),
          read_threads(options),
          IslandSettings::read(options),
          {Budget::read(options, default_seconds),
           *options.optional_duration("checkpoint_interval", {0.001, 1e6},
                                      "time between checkpoints", 60)}};
}

Job Job::from(const Registry& registry, Request request) {
  const ProblemEntry& entry = registry.problem(request.problem);
  Recipe recipe{entry.name, request.input,
                request.text ? std::move(*request.text) : open_input(entry, request.input)};
  require_unchanged(request.checksums, request.input, recipe.input, "solve " + entry.name);
  if (entry.open) recipe.input_argument = full_path(request.input);
  for (const std::string& path : request.from) {
    recipe.seeds.push_back(entry.read_solution(solution_path(path)));
    require_unchanged(request.checksums, path, recipe.seeds.back(), "--from");
  }
  recipe.seeds.append_range(request.starts);
  request.options.suggest("seed", std::to_string(std::random_device()() % 1'000'000'000));
  Job job = assemble(registry, std::move(recipe), request.options);
  // Only now, so that messages have named the files as they were typed.
  for (Source& seed : job.recipe.seeds) seed.name = full_path(seed.name);
  return job;
}

Job Job::from(const Registry& registry, Recipe recipe, Options overrides) {
  const bool new_budget = gives_budget(overrides);
  for (const auto& [key, value] : recipe.settings) {
    const bool replaced =
        overrides.is_given(key) || (new_budget && std::ranges::contains(Budget::keys, key));
    if (!replaced) overrides.give(key, to_text(value), "the checkpoint");
  }
  return assemble(registry, std::move(recipe), overrides);
}

Job Job::resumed(const Registry& registry, Checkpoint& checkpoint, Options overrides) {
  if (gives_budget(overrides)) {
    checkpoint.out_of_time = false;
    Options typed = overrides;
    const double usual = registry.problem(checkpoint.recipe.problem).default_seconds;
    if (const auto more = Budget::read(typed, usual).seconds)
      overrides.give("time", to_text(checkpoint.seconds + *more), "--time");
  }
  return from(registry, checkpoint.recipe, std::move(overrides));
}

Result Job::run() const {
  ThreadPool pool(threads);
  const Cluster alone;
  return Run(plan, settings, pool, alone).finish();
}

}  // namespace strider
