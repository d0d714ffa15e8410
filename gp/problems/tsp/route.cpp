#include "gp/problems/tsp/route.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider::tsp {
namespace {

/// By its name, or else by its number from 1.
City city_called(const std::string& name, std::string_view key, const Cities& cities) {
  if (name.empty()) return no_city;
  const std::vector<std::string>& names = cities.instance().names;
  const auto bearers = std::ranges::count(names, name);
  if (bearers == 1) return cities.numbers()[std::ranges::find(names, name) - names.begin()];
  const auto number = parse_integer(name);
  if (bearers == 0 && number >= 1 && number <= cities.count()) return cities.numbers()[*number - 1];
  throw InputError(
      fmt::format("{}: {} stops are called {}{}; give a name, or a number from 1 to {}", key,
                  bearers == 0 ? "no" : "several", in_quotes(name),
                  bearers == 0 && !names.empty() ? hint(name, names) : "", cities.count()));
}

}  // namespace

Route::Settings Route::Settings::read(Options& options) {
  const std::string last =
      options.text("last", "", "the stop at which an open path ends, by name or number");
  const bool is_open = options.flag("open", !last.empty(), "a path that does not come back");
  if (!is_open && !last.empty()) options.refuse("last", "a closed tour ends where it began");
  return {is_open, options.text("first", "", "the stop to begin at, by name or number"), last};
}

Route Route::of(const Settings& settings, const Cities& cities) {
  const Route route{settings.is_open, city_called(settings.first, "first", cities),
                    city_called(settings.last, "last", cities)};
  if (route.first == route.last && route.last != no_city)
    throw InputError("last: it is the first stop too; leave it out, for a closed tour");
  if (route.is_open && std::cmp_greater(cities.count(), most_in_matrix))
    throw InputError(fmt::format("open: a path may have at most {} stops", most_in_matrix));
  if ((route.is_open || cities.is_directed()) && !cities.instance().fixed.empty())
    throw InputError("fixed edges go only with a closed tour and symmetric distances");
  return route;
}

}  // namespace strider::tsp
