#pragma once

#include "gp/search/diagnose.hpp"
#include "gp/search/problem_entry.hpp"
#include "gp/search/problem_model.hpp"

namespace strider {

template <Problem P, class... Settings>
ProblemLoader make_loader(const Settings&... settings) {
  constexpr bool takes_input = std::constructible_from<P, const Source&, const Settings&...>;
  constexpr bool takes_none = std::constructible_from<P, const Settings&...>;
  static_assert(takes_input || takes_none,
                "the problem lacks a constructor from (const Source&), (const Settings&) or both");
  return [settings...](const Source& input) -> std::unique_ptr<AnyProblem> {
    if constexpr (takes_input) return std::make_unique<ProblemModel<P>>(input, settings...);
    if constexpr (takes_none && !takes_input) return std::make_unique<ProblemModel<P>>(settings...);
    return nullptr;
  };
}

/// Completes an entry for the problem P. P is built from INPUT's text, if it takes that, and from
/// P::Settings::read(options), if it has that.
template <class P>
ProblemEntry make_entry(ProblemEntry entry) {
  if constexpr (diagnose<P>()) {
    entry.abilities = Abilities::of<P>();
    entry.configure = [](Options& options) {
      if constexpr (requires { P::Settings::read(options); }) {
        return make_loader<P>(P::Settings::read(options));
      } else {
        return make_loader<P>();
      }
    };
  }
  return entry;
}

}  // namespace strider
