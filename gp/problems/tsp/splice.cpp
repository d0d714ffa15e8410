#include "gp/problems/tsp/splice.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace strider::tsp {

void Splice::begin(const Ring& tour) {
  for (const City city : changed_) links_[city][0] = unchanged;
  changed_.clear();
  links_.resize(tour.size(), {unchanged, unchanged});
  cuts_.assign(1, tour.size() - 1);
  tour_ = &tour;
}

void Splice::replace(City city, City old_link, City new_link) {
  Edge& links = links_[city];
  if (links[0] == unchanged) {
    links = tour_->links[city];
    changed_.push_back(city);
  }
  links[links[0] == old_link ? 0 : 1] = new_link;
}

void Splice::remove(City a, City b) {
  replace(a, b, no_city);
  replace(b, a, no_city);
  const auto [low, high] = std::minmax(tour_->positions[a], tour_->positions[b]);
  if (low + 1 == high) cuts_.push_back(low);
}

void Splice::add(City a, City b) {
  replace(a, no_city, b);
  replace(b, no_city, a);
}

void Splice::find_runs() {
  std::ranges::sort(cuts_);
  runs_.clear();
  for (City low = 0; const City high : cuts_) {
    runs_.push_back({low, high});
    low = high + 1;
  }
}

Splice::Run& Splice::run_at(City position) {
  // A binary search without branches.
  Run* run = runs_.data();
  for (std::size_t count = runs_.size(); count > 1; count -= count / 2)
    run += run[count / 2].low <= position ? count / 2 : 0;
  return *run;
}

/// Calls visit(run, whether it is passed forward) for the runs of a subtour, in order.
void Splice::follow(Run& start, auto&& visit) {
  const Order& order = tour_->order;
  Run* run = &start;
  bool forward = true;
  City from = links_of(order[start.low])[0];
  do {
    visit(*run, forward);
    const City exit = forward ? run->high : run->low;
    if (run->low < run->high) from = order[forward ? exit - 1 : exit + 1];
    const City entry = tour_->positions[other_than(links_of(order[exit]), from)];
    from = order[exit];
    run = &run_at(entry);
    forward = entry == run->low;
  } while (run != &start);
}

std::size_t Splice::find_subtours() {
  find_runs();
  subtour_sizes_.clear();
  for (Run& start : runs_) {
    if (start.subtour >= 0) continue;
    City size = 0;
    follow(start, [&](Run& run, bool /*forward*/) {
      run.subtour = static_cast<int>(subtour_sizes_.size());
      size += run.high - run.low + 1;
    });
    subtour_sizes_.push_back(size);
  }
  return subtour_sizes_.size();
}

/// Tries the exchanges that join the city at a position to a neighbour in another subtour.
void Splice::improve(Exchange& best, const Run& run, City position, const Cities& cities,
                     const Neighbours& neighbours) {
  const City a = tour_->order[position];
  // Most cities lie deep in their run, which shows without a branch or a distance.
  bool borders = false;
  for (const Neighbour& near : neighbours.of(a)) {
    borders |= static_cast<unsigned>(tour_->positions[near.city] - run.low) >
               static_cast<unsigned>(run.high - run.low);
  }
  if (!borders) return;
  const Edge& beside_a = links_of(a);
  const std::array savings{cities.saving(a, beside_a[0]), cities.saving(a, beside_a[1])};
  for (const auto [c, added] : neighbours.of(a)) {
    // One of the two halves of a better exchange costs less than half of the best.
    if (added - std::max(savings[0], savings[1]) >= best.change / 2) break;
    const City there = tour_->positions[c];
    if ((there >= run.low && there <= run.high) || run_at(there).subtour == run.subtour) continue;
    for (const City d : links_of(c)) {
      const Length part = added - cities.saving(c, d);
      for (const int side : {0, 1}) {
        const Length change = part - savings[side] + cities.distance(beside_a[side], d);
        if (change < best.change) best = {change, a, beside_a[side], c, d};
      }
    }
  }
}

std::optional<Length> Splice::mend(const Cities& cities, const Neighbours& neighbours,
                                   Length limit) {
  constexpr City merged = std::numeric_limits<City>::max();
  // Of a long run only this many cities at each end are tried: the subtours touch there.
  constexpr City window = 100;
  find_subtours();
  Length change = 0;
  for (std::size_t left = subtour_sizes_.size(); left > 1; --left) {
    const auto smallest = std::ranges::min_element(subtour_sizes_) - subtour_sizes_.begin();
    Exchange best{limit - change};
    for (const Run& run : runs_) {
      if (run.subtour != smallest) continue;
      for (City position = run.low; position <= run.high; ++position) {
        if (position == run.low + window) position = std::max(position, run.high + 1 - window);
        improve(best, run, position, cities, neighbours);
      }
    }
    if (best.a == no_city) return std::nullopt;
    remove(best.a, best.b);
    remove(best.c, best.d);
    add(best.a, best.c);
    add(best.b, best.d);
    change += best.change;
    const int host = run_at(tour_->positions[best.c]).subtour;
    for (Run& run : runs_) run.subtour = run.subtour == smallest ? host : run.subtour;
    subtour_sizes_[host] += std::exchange(subtour_sizes_[smallest], merged);
  }
  return change;
}

void Splice::describe(Graft& graft) const {
  const auto list = [](City city, const Edge& these, const Edge& others, std::vector<Trait>& only) {
    for (const City link : these) {
      if (city < link && link != others[0] && link != others[1]) only.push_back({city, link});
    }
  };
  graft.lost.clear();
  graft.gained.clear();
  for (const City city : changed_) {
    list(city, tour_->links[city], links_[city], graft.lost);
    list(city, links_[city], tour_->links[city], graft.gained);
  }
}

void Splice::commit(Ring& tour) {
  find_runs();
  spare_order_.resize(tour.size());
  auto end = spare_order_.begin();
  follow(runs_[0], [&](const Run& run, bool forward) {
    const auto first = tour.order.begin() + run.low;
    const auto last = tour.order.begin() + run.high + 1;
    end = forward ? std::copy(first, last, end) : std::reverse_copy(first, last, end);
  });
  tour.order.swap(spare_order_);
  for (City position = 0; const City city : tour.order) tour.positions[city] = position++;
  for (const City city : changed_) tour.relink(tour.positions[city]);
}

}  // namespace strider::tsp
