#pragma once

#include "gp/search/problem_entry.hpp"
#include "gp/search/problem_model.hpp"

namespace strider {

/// Completes an entry for the problem P. P is built from INPUT's text, if it takes that, and from
/// P::Settings::read(options), if it has that.
template <Problem P>
ProblemEntry make_entry(ProblemEntry entry) {
  entry.abilities = Abilities::of<P>();
  entry.configure = [](Options& options) {
    const auto loader = []<class... Settings>(Settings... settings) -> ProblemLoader {
      return [settings...](const Source& input) {
        if constexpr (std::constructible_from<P, const Source&, const Settings&...>) {
          return std::make_unique<ProblemModel<P>>(input, settings...);
        } else {
          return std::make_unique<ProblemModel<P>>(settings...);
        }
      };
    };
    if constexpr (requires { P::Settings::read(options); }) {
      return loader(P::Settings::read(options));
    } else {
      return loader();
    }
  };
  return entry;
}

}  // namespace strider
