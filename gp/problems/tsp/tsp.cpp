#include "gp/problems/tsp/tsp.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/crossover.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tsp/parent.hpp"
#include "gp/problems/tsp/start.hpp"

namespace strider::tsp {

Tsp::Settings Tsp::Settings::read(Options& options) {
  const bool all_pairs =
      options.flag("all_pairs", false, "the textbook's 2-opt on all pairs, not on neighbour lists");
  const Settings settings{
      options.choice("moves", all_pairs ? Moves::two_opt : Moves::lin_kernighan,
                     {"2opt", "oropt", "3opt", "lk"}, "each includes those before it"),
      all_pairs,
      options.integer("neighbours", 3, {1, 24},
                      "nearest cities in each neighbour list, besides those by quadrant"),
      options.choice("start", Start::greedy, {"random", "greedy"}, "the first tour"),
      options.choice("cross", Cross::edge_assembly, {"eax", "order"},
                     "ga's crossover: edge assembly, or order"),
      InputSettings::read(options),
      Route::Settings::read(options)};
  if (all_pairs && settings.moves != Moves::two_opt)
    options.refuse("moves", "all_pairs goes only with moves=2opt");
  return settings;
}

Tsp::Tsp(const Source& input, const Settings& settings)
    : cities_(read_cities(input, settings.input)),
      route_(Route::of(settings.route, cities_)),
      stops_(cities_, route_),
      settings_(settings),
      doubts_(doubts_about_last_number(input)) {
  if (cities_.is_directed() && settings.moves == Moves::two_opt)
    throw InputError("moves: 2opt turns parts round, which asymmetric distances do not allow");
}

const Neighbours& Tsp::neighbours() const {
  std::call_once(neighbours_found_, [&] {
    neighbours_ = Neighbours::all_around(stops_.places(), settings_.neighbours);
  });
  return *neighbours_;
}

Measure Tsp::measure() const { return {.name = "length", .doubts = doubts_}; }

/// No reduced length is below 0, and three stops have only one tour.
double Tsp::lowest_cost() const {
  const Cities& places = stops_.places();
  if (places.has_twins()) return places.in_units(0);
  if (places.count() > 3) return -no_cost;
  Order only(places.count());
  std::iota(only.begin(), only.end(), 0);
  return places.in_units(places.length(only));
}

void Tsp::suggest(Options& options) const {
  const std::int64_t n = stops_.places().count();
  const auto suggest = [&](const char* key, std::int64_t value) {
    options.suggest(key, std::to_string(value));
  };
  suggest("kick", 1);
  suggest("round", settings_.all_pairs ? std::clamp<std::int64_t>(200'000 / n, 1, 4096) : 4096);
  // Up to this size the first population converges in about the default time. Beyond it one
  // trajectory is ahead for longer than that.
  constexpr std::int64_t most_for_a_quick_population = 35'000;
  suggest("solo", n <= most_for_a_quick_population ? 30 * n : n * n / 100);
  suggest("founding", 3 * n);
  suggest("grafts", n < 2000 ? 0 : 20);  // a small population catches up at once
  suggest("local_evaluations", 3 * n);
  suggest("population", std::max<std::int64_t>(std::min(30 + n / 14, 800'000 / n - 10), 20));
}

Order Tsp::random(Rng& rng) const {
  const Cities& places = stops_.places();
  if (settings_.start == Start::greedy)
    return stops_.expanded(greedy_tour(places, neighbours(), rng));
  if (!places.has_twins()) return stops_.expanded(random_tour(places, rng));
  return stops_.expanded(stops_.contracted(random_tour(cities_, rng)));
}

double Tsp::cost(const Order& order) const {
  const Length way_back = route_.is_open ? cities_.distance(order.back(), order.front()) : 0;
  return cities_.in_units(cities_.length(order) - way_back);
}

void Tsp::cross(Order& child, const Order& other, Rng& rng) const {
  constexpr int brood = 30;
  if (stops_.places().count() <= 3) return;
  if (settings_.cross == Cross::order) {
    cross_permutations(Crossover::order, child, other, rng);
    if (route_.is_open) child = stops_.expanded(stops_.contracted(child));
    return restore_fixed_edges(cities_, child);
  }
  Parent parent(*this, child);
  Graft best{parent.cost()};
  parent.breed(Parent(*this, other), brood, rng, [&](const Graft& graft) {
    if (graft.cost < best.cost) best = graft;
  });
  parent.apply(best);
  child = parent.solution();
}

Order Tsp::as_listed(Order order) const {
  const auto label = [&](City city) { return cities_.label(city); };
  if (!route_.is_open) {
    std::ranges::rotate(order, route_.first != no_city ? std::ranges::find(order, route_.first)
                                                       : std::ranges::find(order, 0, label));
  }
  const bool has_fixed_end = route_.is_open && (route_.first != no_city || route_.last != no_city);
  const std::span turned = std::span(order).subspan(route_.is_open ? 0 : 1);
  if (!cities_.is_directed() && !has_fixed_end && !turned.empty() &&
      label(turned.front()) > label(turned.back()))
    std::ranges::reverse(turned);
  return order;
}

std::vector<std::int64_t> Tsp::datum(const Order& order) const {
  std::vector<std::int64_t> labels;
  labels.reserve(order.size());
  for (const City city : as_listed(order)) labels.push_back(cities_.label(city));
  return labels;
}

std::vector<std::int64_t> Tsp::numbers_from_one(const Order& order) const {
  std::vector<std::int64_t> numbers = datum(order);
  for (std::int64_t& number : numbers) ++number;
  return numbers;
}

std::string Tsp::print(const Order& order) const {
  return fmt::format("{}\n", fmt::join(numbers_from_one(order), " "));
}

std::string Tsp::file(const Order& order, const Provenance& /*provenance*/) const {
  const std::string& name = cities_.instance().name;
  return fmt::format(
      "NAME : {}.tour\nCOMMENT : Length = {:.16g}\nTYPE : TOUR\nDIMENSION : {}\n"
      "TOUR_SECTION\n{}\n-1\nEOF\n",
      name.empty() ? "points" : name, cost(order), order.size(),
      fmt::join(numbers_from_one(order), "\n"));
}

Order Tsp::parse(const Source& source) const {
  Order order = read_tour(source, cities_.count());
  const std::vector<City> numbers = cities_.numbers();
  for (City& city : order) city = numbers[city];
  for (const auto [wanted, found] :
       {Edge{route_.first, order.front()}, Edge{route_.last, order.back()}}) {
    if (!route_.is_open || wanted == no_city || wanted == found) continue;
    source.fail(source.text.size(),
                fmt::format("the path has city {} at an end, where city {} must be",
                            cities_.label(found) + 1, cities_.label(wanted) + 1));
  }
  if (cities_.instance().fixed.empty()) return order;
  const Ring ring(order);
  for (const City city : order) {
    for (const City partner : cities_.instance().fixed[city]) {
      if (partner == no_city || std::ranges::contains(ring.links[city], partner)) continue;
      source.fail(source.text.size(),
                  fmt::format("the tour lacks the fixed edge between cities {} and {}",
                              cities_.label(city) + 1, cities_.label(partner) + 1));
    }
  }
  return order;
}

}  // namespace strider::tsp
