#include "gp/app/suggestions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/engines/engines.hpp"

namespace strider {

void take_suggestions(const AnyProblem& problem, const Registry& registry, Options& options) {
  const Options::Suggestions earlier = options.suggested();
  problem.suggest(options);
  // Some options exist only for some kinds of problem.
  Abilities any = problem.abilities();
  any.crosses = any.tunable = true;
  std::vector<EngineEntry> unasked = standard_engines();
  unasked.insert(unasked.end(), registry.engines.begin(), registry.engines.end());
  std::vector<std::string> known{"engine"};
  for (const auto& [key, value] : options.suggested()) {
    if (earlier.contains(key)) continue;
    for (; !std::ranges::contains(known, key); unasked.pop_back()) {
      if (unasked.empty()) {
        throw std::logic_error(fmt::format("suggest: no engine has the option {}{}", in_quotes(key),
                                           hint(key, known)));
      }
      Options table;
      unasked.back().configure(table, any, {});
      for (const Option& option : table.declared())
        known.insert(known.end(), {option.key, normal_key(unasked.back().name) + '.' + option.key});
    }
  }
}

}  // namespace strider
