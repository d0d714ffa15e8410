#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "gp/search/any_problem.hpp"

namespace strider {

/// Builds an instance from the text of INPUT.
using ProblemLoader = std::function<std::unique_ptr<AnyProblem>(const Source&)>;

/// Defaults for options, by key.
using Preset = std::map<std::string, std::string>;

/// A problem as the registry knows it. make_entry<P>() fills in what follows from the type.
struct ProblemEntry {
  std::string name;
  std::string summary;
  std::string input;   ///< what INPUT is, for help; empty if the problem takes none
  std::string engine;  ///< the default; if empty, one that suits its kind
  double default_seconds = 10;
  std::map<std::string, Preset> presets;
  std::size_t largest_solution_file = 1024 * megabyte;

  /// Turns the INPUT argument into text, as by reading the file that it names. If this is not
  /// set, the argument is the text. Checkpoints store the text, so a resumed run needs no file.
  std::function<Source(const std::string&)> open;

  /// The same for an argument of `--from` or `check`, if it may name something other than a file.
  std::function<Source(const std::string&)> open_solution;

  /// If saved solutions carry settings, suggests those of the first one that a search starts from.
  std::function<void(const Source&, Options&)> inherit;

  Abilities abilities;  ///< the most that any instance can do
  /// Reads, and so declares, the problem's options.
  std::function<ProblemLoader(Options&)> configure;

  [[nodiscard]] Source read_solution(const std::string& argument) const {
    return open_solution ? open_solution(argument) : read_source(argument, largest_solution_file);
  }
};

}  // namespace strider
