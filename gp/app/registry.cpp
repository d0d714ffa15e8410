#include "gp/app/registry.hpp"

#include <fmt/format.h>

#include "gp/app/commands/commands.hpp"
#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/engines/engines.hpp"

namespace strider {
namespace {

template <class Entry>
const Entry& find(const std::vector<Entry>& entries, const std::string& name,
                  std::string_view kind) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (entry.name == lower_case(name)) return entry;
    names.push_back(entry.name);
  }
  throw InputError(fmt::format(
      "there is no {} {}{}", kind, in_quotes(name),
      names.empty() ? "" : fmt::format("{} (there are {})", hint(name, names), join(names, ", "))));
}

/// The default for a problem that names none. If that does not fit, it is the first that does.
std::string usual_engine(const Abilities& has) {
  if (has.objectives > 1) return has.objectives == 2 ? "nsga2" : "sde";
  if (has.noisy || has.grows) return "";
  return has.has_neighbours() ? "anneal" : "cmaes";
}

}  // namespace

Registry::Registry() : engines(standard_engines()), commands(standard_commands()) {}

const ProblemEntry& Registry::problem(const std::string& name) const {
  return find(problems, name, "problem");
}

const EngineEntry& Registry::engine(const std::string& name) const {
  return find(engines, name, "engine");
}

std::vector<std::string> Registry::engines_for(const ProblemEntry& problem,
                                               const AnyProblem* instance) const {
  const Abilities abilities = instance != nullptr ? instance->abilities() : problem.abilities;
  const bool needs_front = instance != nullptr && instance->has_trade_offs();
  std::vector<std::string> names;
  for (const EngineEntry& entry : engines) {
    if (entry.fits(abilities) && (entry.finds_fronts || !needs_front)) names.push_back(entry.name);
  }
  for (const std::string& preferred :
       {problem.engine, instance != nullptr ? instance->engine : "", usual_engine(abilities)}) {
    const auto found = std::ranges::find(names, preferred);
    if (found == names.end()) continue;
    std::rotate(names.begin(), found, found + 1);
    break;
  }
  return names;
}

}  // namespace strider
