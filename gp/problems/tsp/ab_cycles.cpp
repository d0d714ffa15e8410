#include "gp/problems/tsp/ab_cycles.hpp"

#include <bit>

namespace strider::tsp {

void AbCycles::begin(const Ring& a, const Ring& b, Rng& rng) {
  for (const City city : visited_) visits_[city] = {};
  visited_.clear();
  walk_.clear();
  cities_.clear();
  starts_ = {0};
  visits_.resize(a.size());
  tours_ = {&a, &b};
  cursor_ = rng.below(a.size());
  unseen_ = a.size();
}

bool AbCycles::is_free(City city, int tour, int side) const {
  const City to = tours_[tour]->links[city][side];
  const Edge& others = tours_[1 - tour]->links[city];
  return to != others[0] && to != others[1] && (visits_[city].used >> (2 * tour + side) & 1) == 0;
}

bool AbCycles::start_walk() {
  const std::vector<Edge>& a = tours_[0]->links;
  const std::vector<Edge>& b = tours_[1]->links;
  const City size = tours_[0]->size();
  City city = cursor_;
  for (City left = unseen_; left > 0; --left, city = city + 1 == size ? 0 : city + 1) {
    if (std::bit_cast<std::uint64_t>(a[city]) == std::bit_cast<std::uint64_t>(b[city])) continue;
    if (!is_free(city, 0, 0) && !is_free(city, 0, 1)) continue;
    cursor_ = city;
    unseen_ = left;
    walk_ = {city};
    visits_[city].place[0] = 0;
    visited_.push_back(city);
    return true;
  }
  return false;
}

void AbCycles::use(City city, int tour, City to) {
  visits_[city].used |= 1 << (2 * tour + (tours_[tour]->links[city][0] == to ? 0 : 1));
}

/// A city has as many free edges in one tour as in the other, so a walk is never stuck.
City AbCycles::step(Rng& rng) {
  const City city = walk_.back();
  const auto tour = static_cast<int>((walk_.size() - 1) % 2);
  const int side = rng.below(2);
  const City to = tours_[tour]->links[city][is_free(city, tour, side) ? side : 1 - side];
  use(city, tour, to);
  use(to, tour, city);
  visited_.push_back(to);
  return to;
}

bool AbCycles::trace(Rng& rng) {
  if (walk_.size() == 1) visits_[walk_[0]].place[0] = -1;
  if (walk_.size() <= 1 && !start_walk()) return false;
  while (true) {
    const City city = step(rng);
    std::int32_t& place = visits_[city].place[walk_.size() % 2];
    if (place < 0) {
      place = static_cast<std::int32_t>(walk_.size());
      walk_.push_back(city);
      continue;
    }
    const std::size_t begin = place;
    const std::size_t skip = begin % 2;  // an edge of B
    cities_.insert(cities_.end(), walk_.begin() + begin + skip, walk_.end());
    cities_.insert(cities_.end(), walk_.begin() + begin, walk_.begin() + begin + skip + 1);
    starts_.push_back(cities_.size());
    for (; walk_.size() > begin + 1; walk_.pop_back())
      visits_[walk_.back()].place[(walk_.size() - 1) % 2] = -1;
    return true;
  }
}

}  // namespace strider::tsp
