#include "gp/problems/tsp/rounding.hpp"

#include <algorithm>

namespace strider::tsp {

double scale_to_fit(double longest) {
  longest = std::max(longest, 1e-100);
  double scale = 1;
  while (longest * scale > 1e9) scale /= 10;
  while (longest * scale <= 1e8) scale *= 10;
  return scale;
}

Instance unrounded(Instance instance) {
  if (instance.metric == Metric::matrix) return instance;
  if (instance.metric == Metric::geo || instance.metric == Metric::sphere) {
    instance.metric = Metric::sphere;
    instance.scale = 10'000;  // dm in a km
    return instance;
  }
  const Bounds bounds(instance.sites);
  // The sum of three sides must fit in an edge too.
  instance.scale =
      scale_to_fit(bounds.longest_side() * (instance.metric == Metric::manhattan ? 2 : 1));
  const double factor = instance.scale / (instance.metric == Metric::att ? std::sqrt(10.0) : 1);
  instance.origin = bounds.low;
  instance.stretch = factor;
  for (Site& site : instance.sites) {
    for (std::size_t axis = 0; axis < site.size(); ++axis)
      site[axis] = (site[axis] - bounds.low[axis]) * factor;
  }
  if (instance.metric == Metric::att || instance.metric == Metric::ceiling)
    instance.metric = Metric::euclidean;
  return instance;
}

bool is_blurred_by_rounding(const Cities& cities) {
  constexpr Length blurred = 2;  // rounding may change so short an edge by a quarter or more
  const std::vector<Site>& sites = cities.instance().sites;
  const auto is_whole = [](const Site& site) {
    return std::ranges::all_of(site, [](double x) { return x == std::floor(x); });
  };
  if (cities.instance().metric == Metric::matrix || std::ranges::all_of(sites, is_whole))
    return false;
  // Cities are numbered along a curve, so the next one is near.
  City majority = 0;
  for (City city = 1; city < cities.count(); ++city) {
    if (sites[city] != sites[city - 1])
      majority += cities.distance(city - 1, city) <= blurred ? 1 : -1;
  }
  return majority > 0;
}

}  // namespace strider::tsp
