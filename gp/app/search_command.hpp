#pragma once

#include <filesystem>
#include <functional>

#include "gp/app/job.hpp"

namespace strider {

/// The budgets, --threads, --solution and --json: what `resume` shares with a new search.
std::vector<Argument> running_arguments();

/// All the flags of a new search.
std::vector<Argument> search_arguments();

/// How a subcommand differs from `solve`.
struct SearchVariant {
  std::string problem;                   ///< fixed, in place of a PROBLEM argument
  std::filesystem::path default_parent;  ///< where a run without --out gets its folder
  /// Called on the leader, when the run's folder exists.
  std::function<void(const std::filesystem::path&)> on_start;
};

/// Runs a new search from the command line, and returns the exit status.
int start_search(const Arguments& arguments, const Registry& registry,
                 const SearchVariant& variant = {});

/// Runs to the end with progress, prints the result, and returns the exit status.
int finish_search(Run& run, const Job& job, const Arguments& arguments, const RunFolder* folder,
                  const Cluster& cluster);

}  // namespace strider
