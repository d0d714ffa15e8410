#include <fmt/format.h>

#include <algorithm>

#include "gp/app/commands/commands.hpp"
#include "gp/app/job.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

/// The same information for people and for --json.
struct Listing {
  std::string text;
  Facts facts;

  void add_line(const std::string& key, const std::vector<std::string>& words) {
    if (!words.empty()) text += fmt::format("{}: {}\n", key, join(words, ", "));
    facts.push_back({key, words});
  }

  void add_options(const std::string& title, const std::vector<Option>& options) {
    std::vector<std::vector<std::string>> rows;
    std::vector<Facts> objects;
    for (const Option& option : options) {
      const std::string fallback = to_text(option.fallback);
      rows.push_back({fallback.empty() ? option.key : option.key + '=' + fallback,
                      fmt::format("{} [{}]", option.help, option.allowed)});
      objects.push_back({{"key", option.key},
                         {"default", fallback},
                         {"allowed", option.allowed},
                         {"help", option.help}});
    }
    if (!rows.empty()) text += fmt::format("\n{}:\n{}", title, format_table(rows));
    facts.push_back({"options", objects});
  }
};

std::vector<std::string> problems_for(const EngineEntry& engine, const Registry& registry) {
  std::vector<std::string> names;
  for (const ProblemEntry& problem : registry.problems) {
    if (engine.fits(problem.abilities)) names.push_back(problem.name);
  }
  return names;
}

Listing list_everything(const Registry& registry) {
  std::vector<std::vector<std::string>> problem_rows;
  std::vector<std::vector<std::string>> engine_rows;
  std::vector<Facts> problems;
  std::vector<Facts> engines;
  for (const ProblemEntry& problem : registry.problems) {
    const std::vector<std::string> fitting = registry.engines_for(problem);
    problem_rows.push_back({problem.name, problem.summary});
    problem_rows.push_back({"", "engines: " + join(fitting, ", ")});
    problems.push_back(
        {{"name", problem.name}, {"summary", problem.summary}, {"engines", fitting}});
  }
  for (const EngineEntry& engine : registry.engines) {
    engine_rows.push_back({engine.name, engine.summary});
    engines.push_back({{"name", engine.name},
                       {"summary", engine.summary},
                       {"problems", problems_for(engine, registry)}});
  }
  Listing listing{fmt::format("Problems, each with its default engine first:\n{}\nEngines:\n{}",
                              format_table(problem_rows), format_table(engine_rows)),
                  {{"problems", problems}, {"engines", engines}}};
  Options options;
  SearchOptions::read(options, ProblemEntry().default_seconds);
  listing.add_options(
      "Options of every search (\"list NAME\" gives those of a problem or an engine)",
      options.declared());
  return listing;
}

Listing list_problem(const ProblemEntry& problem, const Registry& registry) {
  Listing listing{fmt::format("{}: {}\n", problem.name, problem.summary),
                  {{"name", problem.name}, {"summary", problem.summary}, {"input", problem.input}}};
  if (!problem.input.empty()) listing.text += fmt::format("input: {}\n", problem.input);
  listing.text += fmt::format("time, with no budget: {} s\n", problem.default_seconds);
  listing.add_line("engines", registry.engines_for(problem));
  std::vector<std::string> presets;
  presets.reserve(problem.presets.size());
  for (const auto& [name, preset] : problem.presets) presets.push_back(name);
  listing.add_line("presets", presets);
  Options options;
  options.enter(problem.engine);
  problem.configure(options);
  listing.add_options("Options, with their defaults", options.declared());
  return listing;
}

Listing list_engine(const EngineEntry& engine, const Registry& registry) {
  Listing listing{fmt::format("{}: {}\n", engine.name, engine.summary),
                  {{"name", engine.name}, {"summary", engine.summary}}};
  listing.add_line("problems", problems_for(engine, registry));
  // Some options exist only for some kinds of problem.
  std::vector<Option> all;
  for (const ProblemEntry& problem : registry.problems) {
    if (!engine.fits(problem.abilities)) continue;
    Options options;
    engine.configure(options, problem.abilities, registry.engines);
    for (const Option& option : options.declared()) {
      if (!std::ranges::contains(all, option.key, &Option::key)) all.push_back(option);
    }
  }
  listing.add_options("Options, with their defaults (a problem may choose others)", all);
  return listing;
}

Listing list_named(const std::string& name, const Registry& registry) {
  std::vector<std::string> names;
  for (const ProblemEntry& problem : registry.problems) {
    if (names.emplace_back(problem.name) == name) return list_problem(problem, registry);
  }
  for (const EngineEntry& engine : registry.engines) {
    if (names.emplace_back(engine.name) == name) return list_engine(engine, registry);
  }
  throw InputError(
      fmt::format("there is no problem or engine {}{}", in_quotes(name), hint(name, names)));
}

int list(const Arguments& arguments, const Registry& registry) {
  const Listing listing = arguments.has("NAME")
                              ? list_named(lower_case(arguments.one("NAME")), registry)
                              : list_everything(registry);
  print_result(arguments.has("--json") ? to_json(listing.facts) : listing.text);
  return 0;
}

}  // namespace

Command list_command() {
  return {"list",
          "Show the problems and engines, what goes with what, and their options",
          {{"NAME", "a problem or an engine"}, json_argument},
          list};
}

}  // namespace strider
