#pragma once

#include <filesystem>
#include <functional>

#include "gp/app/job.hpp"

namespace strider {

/// The budgets, --threads, --solution, --json and --independent: what `resume` shares with a new
/// search.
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

/// Whether MPI ranks share the search; with --independent they do not.
Cluster::Joining read_joining(const Arguments& arguments);

/// Applies require_output() to --solution, if it is given.
void require_solution_file(const Arguments& arguments, const Recipe& recipe);

/// Runs a new search from the command line, and returns the exit status.
int start_search(const Arguments& arguments, const Registry& registry,
                 const SearchVariant& variant = {});

/// Runs to the end with progress, prints the result, and returns the exit status. It throws
/// if any output failed, those in `delivery` included, but only when it has tried them all.
int finish_search(Run& run, const Job& job, const Arguments& arguments, const RunFolder* folder,
                  const Cluster& cluster, Delivery& delivery);

}  // namespace strider
