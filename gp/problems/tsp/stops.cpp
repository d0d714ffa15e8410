#include "gp/problems/tsp/stops.hpp"

#include <boost/sort/spreadsort/integer_sort.hpp>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "gp/core/random.hpp"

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

Stops::Stops(const Cities& cities) : cities_(cities) {
  const Instance& whole = cities.instance();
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
  const std::vector<City> numbers = merged_.emplace(std::move(distinct)).numbers();
  for (City city = 0; City& stop : stop_of_) {
    stop = numbers[stop];
    members_[stop].push_back(city++);
  }
}

Order Stops::contracted(Order cities) const {
  if (!merged_) return cities;
  Order stops;
  std::vector<bool> visited(members_.size());
  for (const City city : cities) {
    if (!visited[stop_of_[city]]) stops.push_back(stop_of_[city]);
    visited[stop_of_[city]] = true;
  }
  return stops;
}

Order Stops::expanded(Order stops) const {
  if (!merged_) return stops;
  Order cities;
  cities.reserve(stop_of_.size());
  for (const City stop : stops)
    cities.insert(cities.end(), members_[stop].begin(), members_[stop].end());
  return cities;
}

}  // namespace strider::tsp
