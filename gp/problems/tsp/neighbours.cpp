#include "gp/problems/tsp/neighbours.hpp"

#include <nanoflann.hpp>

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

namespace strider::tsp {
namespace {

constexpr double out_of_reach = 1e100;

/// The quadrant of an offset, from 0 to 3, or 4 for none. Each has one of the half axes, so that a
/// straight row of cities fills only two.
int quadrant_of(double x, double y) {
  if (x > 0 && y >= 0) return 0;
  if (x <= 0 && y > 0) return 1;
  if (x < 0 && y <= 0) return 2;
  return y < 0 ? 3 : 4;
}

/// Sites as nanoflann reads them.
struct Cloud {
  std::vector<Site> sites;
  std::optional<int> quadrant;               ///< to which the present search is confined
  mutable std::int64_t credit = 10'000'000;  ///< sites that such searches may still look at

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return sites.size(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return sites[i][axis];
  }
  static bool kdtree_get_bbox(auto& /*box*/) { return false; }
};

/// Squared distances, for nanoflann. All that lies outside the cloud's quadrant is out of reach.
struct Ruler {
  using ElementType = double;
  using DistanceType = double;

  explicit Ruler(const Cloud& source) : cloud(source) {}

  [[nodiscard]] double evalMetric(const double* from, std::size_t i, std::size_t /*axes*/) const {
    const Site& to = cloud.sites[i];
    const double x = to[0] - from[0];
    const double y = to[1] - from[1];
    const double z = to[2] - from[2];
    if (cloud.quadrant) {
      --cloud.credit;
      if (quadrant_of(x, y) != *cloud.quadrant) return out_of_reach;
    }
    return x * x + y * y + z * z;
  }

  /// From a point to the part of the tree that lies beyond a cut.
  [[nodiscard]] double accum_dist(double from, double cut, std::size_t axis) const {
    if (cloud.quadrant && axis < 2) {
      const bool upward = axis == 0 ? *cloud.quadrant % 3 == 0 : *cloud.quadrant < 2;
      if (upward ? cut < from : cut > from) return out_of_reach;
    }
    return (cut - from) * (cut - from);
  }

  const Cloud& cloud;
};

/// The nearest sites that a search has met, in order.
class Finds {
 public:
  using DistanceType = double;

  struct Find {
    double square = out_of_reach / 2;
    City member = no_city;
  };

  void reset(std::size_t count, City self) {
    list.assign(count, {});
    self_ = self;
  }

  /// Ends the search when nothing can be nearer, as in a pile of cities on one site.
  bool addPoint(double square, City member) {
    if (member == self_ || square >= worstDist()) return true;
    std::size_t place = list.size() - 1;
    for (; place > 0 && list[place - 1].square > square; --place) list[place] = list[place - 1];
    list[place] = {square, member};
    return worstDist() > 0;
  }

  [[nodiscard]] double worstDist() const { return list.back().square; }
  static bool full() { return true; }
  /// nanoflann calls this after a search. addPoint() has kept the order.
  static void sort() {}

  std::vector<Find> list;

 private:
  City self_ = no_city;
};

template <int Axes>
class Finder {
 public:
  explicit Finder(Cloud& cloud) : cloud_(cloud), tree_(Axes, cloud) {}

  /// Calls visit(other) for the `count` nearest and, if asked, for the nearest in each quadrant.
  void find(City member, int count, bool quadrants, auto&& visit) {
    // A few more of the nearest save most of the searches in quadrants.
    const std::size_t wanted = count + (quadrants ? 4 : 0);
    search(member, std::min(wanted, cloud_.sites.size() - 1), std::nullopt);
    if (finds_.worstDist() == 0) {
      // All in a pile on one site find the same few, and a greedy tour would join only those.
      for (int step = 1; step <= count && step <= std::ssize(finds_.list); ++step)
        visit(static_cast<City>((member + step) % cloud_.sites.size()));
      return;
    }
    const Site& from = cloud_.sites[member];
    std::array<bool, 5> met{};
    for (int rank = 0; const Finds::Find& find : finds_.list) {
      const Site& to = cloud_.sites[find.member];
      const bool known = std::exchange(met[quadrant_of(to[0] - from[0], to[1] - from[1])], true);
      if (rank++ < count || !known) visit(find.member);
    }
    // Along a straight row, a search to the side passes the whole row. Only some of its cities
    // then get one, so that the time stays linear.
    constexpr int credit_of_a_city = 200;
    cloud_.credit += credit_of_a_city;
    if (!quadrants || cloud_.credit < 0) return;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      if (met[quadrant]) continue;
      search(member, 1, quadrant);
      if (finds_.list[0].member != no_city) visit(finds_.list[0].member);
    }
  }

 private:
  void search(City member, std::size_t count, std::optional<int> quadrant) {
    cloud_.quadrant = quadrant;
    finds_.reset(count, member);
    tree_.findNeighbors(finds_, cloud_.sites[member].data(), {});
  }

  Cloud& cloud_;
  nanoflann::KDTreeSingleIndexAdaptor<Ruler, Cloud, Axes> tree_;
  Finds finds_;
};

/// On the globe, straight lines through it keep the order of the distances.
Cloud cloud_of(const Cities& cities, const std::vector<City>& members) {
  Cloud cloud;
  cloud.sites.reserve(members.size());
  for (const City city : members) {
    const Site& site = cities.instance().sites[city];
    cloud.sites.push_back(cities.is_on_globe()
                              ? Site{std::cos(site[0]) * std::sin(site[1]), std::sin(site[0]),
                                     std::cos(site[0]) * std::cos(site[1])}
                              : site);
  }
  return cloud;
}

Neighbour neighbour_of(const Cities& cities, City from, City to) {
  return {to, static_cast<std::int32_t>(cities.distance(from, to))};
}

/// A matrix has no quadrants, so the nearest stand in for them.
std::vector<Neighbour> nearest_in_row(const Cities& cities, const std::vector<City>& members,
                                      City from, std::size_t count) {
  std::vector<Neighbour> row;
  for (const City to : members) {
    const bool is_way =
        cities.has_twins() ? (to ^ from) % 2 == 1 && to / 2 != from / 2 : to != from;
    if (is_way) row.push_back(neighbour_of(cities, from, to));
  }
  count = std::min(count, row.size());
  // Ties go to the next cities by number, or all would choose the same few.
  std::ranges::partial_sort(row, row.begin() + count, {}, [&](const Neighbour& neighbour) {
    return std::pair(neighbour.distance, static_cast<std::uint32_t>(neighbour.city - from));
  });
  row.resize(count);
  return row;
}

}  // namespace

Neighbours::Neighbours(const Cities& cities, const std::vector<City>& members, int count,
                       bool quadrants) {
  lists_.reserve(members.size() * (count + 2));
  if (cities.is_tabular() || members.size() == 1) {
    for (const City from : members) {
      std::ranges::copy(nearest_in_row(cities, members, from, count + (quadrants ? 4 : 0)),
                        std::back_inserter(lists_));
      end_list();
    }
    return;
  }
  const auto fill = [&](auto&& finder) {
    for (City member = 0; const City from : members) {
      finder.find(member++, count, quadrants,
                  [&](City to) { lists_.push_back(neighbour_of(cities, from, members[to])); });
      end_list();
    }
  };
  Cloud cloud = cloud_of(cities, members);
  const Bounds bounds(cloud.sites);
  if (bounds.low[2] == bounds.high[2]) {
    fill(Finder<2>(cloud));
  } else {
    fill(Finder<3>(cloud));
  }
}

void Neighbours::end_list() {
  // An insertion sort, since the list is short and nearly in order.
  const auto first = lists_.begin() + starts_.back();
  for (auto next = first; next != lists_.end(); ++next) {
    for (auto at = next; at != first && at[-1].distance > at->distance; --at)
      std::swap(at[-1], *at);
  }
  lists_.resize(std::min(lists_.size(), starts_.back() + longest_list));
  starts_.push_back(lists_.size());
}

Neighbours Neighbours::made_mutual() const {
  struct Request {
    City city;
    Neighbour neighbour;
  };
  const auto count = static_cast<City>(starts_.size() - 1);
  std::vector<Request> requests;
  for (City city = 0; city < count; ++city) {
    for (const auto [other, distance] : of(city)) {
      if (!std::ranges::contains(of(other), city, &Neighbour::city))
        requests.push_back({other, {city, distance}});
    }
  }
  std::ranges::sort(requests, {}, [](const Request& request) {
    return std::tuple(request.city, request.neighbour.distance, request.neighbour.city);
  });
  Neighbours mutual;
  mutual.lists_.reserve(size() + requests.size());
  auto request = requests.begin();
  for (City city = 0; city < count; ++city) {
    mutual.lists_.insert(mutual.lists_.end(), of(city).begin(), of(city).end());
    for (; request != requests.end() && request->city == city; ++request)
      mutual.lists_.push_back(request->neighbour);
    mutual.end_list();
  }
  return mutual;
}

Neighbours Neighbours::nearest(const Cities& cities, const std::vector<City>& members, int count) {
  return {cities, members, count, false};
}

Neighbours Neighbours::all_around(const Cities& cities, int count) {
  std::vector<City> all(cities.count());
  std::iota(all.begin(), all.end(), 0);
  return Neighbours(cities, all, count, true).made_mutual();
}

}  // namespace strider::tsp
