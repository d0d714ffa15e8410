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

}  // namespace

Registry::Registry() : engines(standard_engines()), commands(standard_commands()) {}

const ProblemEntry& Registry::problem(const std::string& name) const {
  return find(problems, name, "problem");
}

const EngineEntry& Registry::engine(const std::string& name) const {
  return find(engines, name, "engine");
}

std::vector<std::string> Registry::engines_for(const ProblemEntry& problem,
                                               const std::optional<Abilities>& of_instance) const {
  std::vector<std::string> names;
  for (const EngineEntry& entry : engines) {
    if (!entry.fits(of_instance.value_or(problem.abilities))) continue;
    names.insert(entry.name == problem.engine ? names.begin() : names.end(), entry.name);
  }
  return names;
}

}  // namespace strider
