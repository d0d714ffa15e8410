#include "gp/problems/tsp/stops.hpp"

#include <boost/sort/spreadsort/integer_sort.hpp>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "gp/core/random.hpp"
#include "gp/problems/tsp/twins.hpp"

namespace strider::tsp {
namespace {

constexpr auto hash_of = [](const Site& site) {
  Stream hash(0);
  for (const double x : site) hash = hash / std::bit_cast<std::uint64_t>(x + 0.0);  // -0 is 0
  return hash.key();
};

/// Whether four cities share a site; fewer leave room in their lists for others.
bool has_pile(const std::vector<Site>& sites) {
  constexpr std::size_t pile = 4;
  std::vector<std::uint64_t> hashes(sites.size());
  std::ranges::transform(sites, hashes.begin(), hash_of);
  boost::sort::spreadsort::integer_sort(hashes.begin(), hashes.end());
  for (std::size_t first = 0; first + pile <= hashes.size(); ++first) {
    if (hashes[first] == hashes[first + pile - 1]) return true;
  }
  return false;
}

}  // namespace

Stops::Stops(const Cities& cities, const Route& route) : cities_(cities), route_(route) {
  if (!route.is_open) {
    if (!cities.is_directed()) merge_sites();
    if (cities.is_directed()) places_.emplace(twins_of(cities.instance()));
    return;
  }
  const bool has_twins = cities.is_directed();
  Instance closed = has_twins ? twins_of(with_hub()) : with_hub();
  closed.fixed.resize(closed.count, {no_city, no_city});
  const auto fix = [&](City from, City to) {
    if (from == no_city || to == no_city) return;
    const Edge ends = has_twins ? Edge{exit_of(from), entrance_of(to)} : Edge{from, to};
    attach(closed.fixed[ends[0]], ends[1]);
    attach(closed.fixed[ends[1]], ends[0]);
  };
  fix(cities.count(), route.first);
  fix(route.last, cities.count());
  places_.emplace(std::move(closed));
}

Instance Stops::with_hub() const {
  const City hub = cities_.count();
  Instance closed{.count = hub + 1, .metric = Metric::matrix, .scale = cities_.instance().scale};
  closed.matrix.reserve(static_cast<std::size_t>(closed.count) * closed.count);
  for (City from = 0; from <= hub; ++from) {
    for (City to = 0; to <= hub; ++to) {
      const Length length = from == hub || to == hub ? 0 : cities_.distance(from, to);
      closed.matrix.push_back(static_cast<std::int32_t>(length));
    }
  }
  return closed;
}

void Stops::merge_sites() {
  const Instance& whole = cities_.instance();
  // A matrix's sites are only for drawing, and TSPLIB's GEO puts 1 km between cities on one site.
  if (whole.metric == Metric::matrix || whole.metric == Metric::geo || !whole.fixed.empty()) return;
  if (!has_pile(whole.sites)) return;
  Instance distinct{.metric = whole.metric, .scale = whole.scale};
  std::unordered_map<Site, City, decltype(hash_of)> labels;
  for (const Site& site : whole.sites) {
    const auto [entry, is_new] = labels.try_emplace(site, distinct.count);
    stop_of_.push_back(entry->second);
    if (!is_new) continue;
    distinct.sites.push_back(site);
    ++distinct.count;
  }
  members_.resize(distinct.count);
  const std::vector<City> numbers = places_.emplace(std::move(distinct)).numbers();
  for (City city = 0; City& stop : stop_of_) {
    stop = numbers[stop];
    members_[stop].push_back(city++);
  }
}

Order Stops::contracted(Order cities) const {
  if (route_.is_open) {
    std::ranges::stable_partition(cities, [&](City city) { return city == route_.first; });
    std::ranges::stable_partition(cities, [&](City city) { return city != route_.last; });
    cities.push_back(cities_.count());
  }
  Order stops;
  if (cities_.is_directed()) {
    for (const City city : cities) stops.insert(stops.end(), {entrance_of(city), exit_of(city)});
    return stops;
  }
  if (members_.empty()) return cities;
  std::vector<bool> visited(members_.size());
  for (const City city : cities) {
    if (!visited[stop_of_[city]]) stops.push_back(stop_of_[city]);
    visited[stop_of_[city]] = true;
  }
  return stops;
}

Order Stops::expanded(Order stops) const {
  if (cities_.is_directed()) {
    const bool leads_to_twin = stops[0] / 2 == stops[1] / 2;
    if (leads_to_twin != (stops[0] % 2 == 0)) std::ranges::reverse(stops);
    std::erase_if(stops, [](City stop) { return stop % 2 == 1; });
    for (City& stop : stops) stop /= 2;
  }
  if (route_.is_open) {
    std::ranges::rotate(stops, std::ranges::find(stops, cities_.count()) + 1);
    stops.pop_back();
    if (stops.back() == route_.first || stops.front() == route_.last) std::ranges::reverse(stops);
  }
  if (members_.empty()) return stops;
  Order cities;
  cities.reserve(stop_of_.size());
  for (const City stop : stops)
    cities.insert(cities.end(), members_[stop].begin(), members_[stop].end());
  return cities;
}

}  // namespace strider::tsp
