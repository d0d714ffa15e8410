#include "gp/problems/tsp/start.hpp"

#include <boost/sort/spreadsort/integer_sort.hpp>

#include <bit>
#include <numeric>

namespace strider::tsp {
namespace {

constexpr double noise = 0.1;  // the most that an edge seems longer than it is, as a share

/// Appends the path that begins at `first`, or the whole ring if it lies on one.
void follow(const std::vector<Edge>& links, City first, Order& order) {
  City previous = no_city;
  City city = first;
  do {
    order.push_back(city);
    previous = std::exchange(city, other_than(links[city], previous));
  } while (city != no_city && city != first);
}

/// Paths that grow together until one is left.
class Fragments {
 public:
  explicit Fragments(const Cities& cities)
      : links_(cities.count(), {no_city, no_city}),
        far_end_(cities.count()),
        has_twins_(cities.has_twins()) {
    std::iota(far_end_.begin(), far_end_.end(), 0);
    ends_ = far_end_;
    for (City city = 0; const Edge& partners : cities.instance().fixed) {
      for (const City partner : partners) {
        if (partner > city) join(city, partner);
      }
      ++city;
    }
  }

  [[nodiscard]] const std::vector<City>& ends() const { return ends_; }
  [[nodiscard]] bool is_one_path() const { return joins_ + 1 == links_.size(); }

  /// `near` lists the neighbours of ends().
  void join_shortest(const Neighbours& near, Rng& rng) {
    constexpr std::size_t width = Neighbours::longest_list;
    std::vector<std::uint64_t> offers;  // a noisy length, and then a place in the lists
    offers.reserve(near.size() / 2);
    for (std::size_t end = 0; end < ends_.size(); ++end) {
      for (std::uint64_t place = end * width; const auto [city, distance] : near.of(end)) {
        // Reduced lengths are mostly near 0, where a factor would leave all starts alike.
        const double blur = has_twins_ ? rng.uniform() * (near.of(end).back().distance + 1.0) : 0;
        const auto length =
            static_cast<float>(std::max(distance, 0) * rng.uniform(1, 1 + noise) + blur);
        // At first the lists are mutual, and half of them will do.
        if (city > ends_[end] || joins_ > 0)
          offers.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(length)} << 32 | place);
        ++place;
      }
    }
    boost::sort::spreadsort::integer_sort(offers.begin(), offers.end());
    for (const std::uint64_t offer : offers) {
      const auto place = static_cast<std::uint32_t>(offer);
      join(ends_[place / width], near.of(place / width)[place % width].city);
    }
    std::erase_if(ends_, [&](City city) { return !is_end(city); });
  }

  [[nodiscard]] Order path() const {
    Order order;
    order.reserve(links_.size());
    follow(links_, ends_[0], order);
    return order;
  }

 private:
  [[nodiscard]] bool is_end(City city) const { return links_[city][1] == no_city; }

  void join(City a, City b) {
    if (!is_end(a) || !is_end(b) || far_end_[a] == b) return;
    attach(links_[a], b);
    attach(links_[b], a);
    const City beyond_a = far_end_[a];
    const City beyond_b = far_end_[b];
    far_end_[beyond_a] = beyond_b;
    far_end_[beyond_b] = beyond_a;
    ++joins_;
  }

  std::vector<Edge> links_;
  std::vector<City> far_end_;  ///< for the end of a path, its other end
  bool has_twins_;
  std::vector<City> ends_;
  std::size_t joins_ = 0;
};

}  // namespace

Order random_tour(const Cities& cities, Rng& rng) {
  Order order(cities.count());
  std::iota(order.begin(), order.end(), 0);
  rng.shuffle(order);
  restore_fixed_edges(cities, order);
  return order;
}

Order greedy_tour(const Cities& cities, const Neighbours& neighbours, Rng& rng) {
  constexpr int offers_of_an_end = 5;
  Fragments fragments(cities);
  fragments.join_shortest(neighbours, rng);
  while (!fragments.is_one_path())
    fragments.join_shortest(Neighbours::nearest(cities, fragments.ends(), offers_of_an_end), rng);
  return fragments.path();
}

void restore_fixed_edges(const Cities& cities, Order& order) {
  const std::vector<Edge>& fixed = cities.instance().fixed;
  if (fixed.empty()) return;
  Order restored;
  std::vector<bool> placed(order.size());
  for (const City city : order) {
    if (placed[city] || fixed[city][1] != no_city) continue;
    follow(fixed, city, restored);
    placed[restored.back()] = true;
  }
  if (restored.empty()) follow(fixed, order[0], restored);  // every edge is fixed
  order = std::move(restored);
}

}  // namespace strider::tsp
