#pragma once

#include <string>
#include <vector>

#include "gp/app/registry.hpp"
#include "gp/run/run.hpp"
#include "gp/store/config_file.hpp"

namespace strider {

/// A search as a user asks for it.
struct Request {
  std::string problem;
  std::string input;
  std::vector<std::string> from;  ///< files of solutions to start from
  Options options;                ///< the engine, the seed and the budgets are options too
  Checksums checksums;         ///< what some of the files must still hold, for a run to be repeated
  std::optional<Source> text;  ///< what INPUT holds, if it is at hand; `input` is then not opened
  std::vector<Source> starts;  ///< more solutions to start from
};

/// The text of a problem's INPUT. A missing or a needless one is an InputError.
Source open_input(const ProblemEntry& problem, const std::string& argument);

/// The options that every search has.
struct SearchOptions {
  std::uint64_t seed;
  int threads;
  IslandSettings islands;
  RunSettings run;

  static SearchOptions read(Options& options, double default_seconds);
};

/// A search that has been checked and is ready to run.
struct Job {
  Recipe recipe;
  SearchPlan plan;
  RunSettings settings;
  int threads = 1;
  std::vector<double> reference;  ///< for the hypervolume of a front; empty if the front decides

  /// Bad input or a bad option is an InputError.
  static Job from(const Registry& registry, Request request);

  /// As it was recorded. Values that `overrides` gives replace the recipe's; a budget among them
  /// replaces the whole budget.
  static Job from(const Registry& registry, Recipe recipe, Options overrides = {});

  /// To go on from a checkpoint. Counts in `overrides` are totals for the whole run, but a time is
  /// counted from now.
  static Job resumed(const Registry& registry, Checkpoint& checkpoint, Options overrides);

  /// Runs to the end in this process, and saves nothing.
  [[nodiscard]] Result run() const;
};

/// Whether any budget is given.
bool gives_budget(const Options& options);

}  // namespace strider
