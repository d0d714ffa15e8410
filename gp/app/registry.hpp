#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "gp/app/command.hpp"
#include "gp/engines/engine.hpp"
#include "gp/search/problem_entry.hpp"

namespace strider {

class Page;

/// A problem's own parts of a report. Each gets the folder of a run that has a best solution.
struct ReportSections {
  using Writer = std::function<void(Page&, const std::filesystem::path&, ThreadPool&)>;

  Writer solution;  ///< at the top, in place of the solution's picture and text
  Writer more;      ///< after the charts; optional
  /// The picture, as SVG, of a saved solution in the map of behaviours; optional.
  std::function<std::string(const std::filesystem::path& file, const Score&)> portrait;
};

/// The problems, engines and subcommands of a program. It begins with the standard engines and
/// subcommands, and with no problem.
class Registry {
 public:
  Registry();

  std::vector<ProblemEntry> problems;
  std::vector<EngineEntry> engines;
  std::vector<Command> commands;
  std::map<std::string, ReportSections> report_sections;  ///< by the problem's name

  /// An unknown name is an InputError that gives the nearest one.
  [[nodiscard]] const ProblemEntry& problem(const std::string& name) const;
  [[nodiscard]] const EngineEntry& engine(const std::string& name) const;

  /// The names of the engines that can run a problem, its default first. An instance may
  /// allow fewer, and have another default.
  [[nodiscard]] std::vector<std::string> engines_for(const ProblemEntry& problem,
                                                     const AnyProblem* instance = nullptr) const;
};

/// The whole command line. Returns the exit status.
int run_main(int argc, char** argv, const Registry& registry);

}  // namespace strider
