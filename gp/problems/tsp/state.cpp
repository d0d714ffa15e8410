#include "gp/problems/tsp/state.hpp"

#include <cereal/types/deque.hpp>

#include <ranges>

namespace strider::tsp {

Tsp::State::State(const Tsp& problem, const Order& order)
    : stops_(problem.stops_),
      cities_(stops_.places()),
      neighbours_(problem.neighbours()),
      moves_(problem.settings_.moves),
      all_pairs_(problem.settings_.all_pairs),
      ways_(moves_ == Moves::two_opt ? 2 : 2 + 4 * longest_or_segment),
      tour_(stops_.contracted(order)),
      length_(cities_.length(tour_.order())),
      is_waiting_(tour_.size()),
      marks_(tour_.size()) {
  wake_all();
}

std::uint64_t Tsp::State::fingerprint() const {
  std::uint64_t hash = 0;
  for (City city = 0; city < tour_.size(); ++city)
    hash += Stream(number_of(city, tour_.beside(city, 1))).key();
  return hash;
}

Move Tsp::State::priced(Move move) const {
  for (const auto [before, first, last, after] : move.flips) {
    if (cities_.is_fixed(before, first) || cities_.is_fixed(last, after)) return {};
    move.change += cities_.distance(before, last) + cities_.distance(first, after) -
                   cities_.distance(before, first) - cities_.distance(last, after);
  }
  if (move.change > forbidden / 2) return {};
  return move;
}

/// 2-opt: the cities after a and b, in one direction, are joined too.
Move Tsp::State::joining(City a, City b, int direction) const {
  Move move;
  if (a != b) move.add({a, tour_.beside(a, direction), b, tour_.beside(b, direction)});
  return priced(std::move(move));
}

/// Or-opt: `count` cities, from a in one direction, go after b or, turned round, before it.
Move Tsp::State::carrying(City a, City b, int direction, City count, bool turned) const {
  const City beside_b = tour_.beside(b, turned ? -direction : direction);
  City last = a;
  for (City taken = 1; last != b && last != beside_b; ++taken) {
    const City next = tour_.beside(last, direction);
    if (taken == count) {
      Move move;
      move.add(turned ? Rejoin::turn_a : Rejoin::swap,
               {a, last, next, turned ? beside_b : b, turned ? b : beside_b,
                tour_.beside(a, -direction)});
      return priced(std::move(move));
    }
    last = next;
  }
  return {};
}

Move Tsp::State::joining_by(City a, City b, int way) const {
  const int direction = way % 2 == 0 ? 1 : -1;
  return way < 2 ? joining(a, b, direction)
                 : carrying(a, b, direction, (way + 2) / 4, way / 2 % 2 == 0);
}

Move Tsp::State::propose(Rng& rng) const {
  constexpr int attempts = 8;
  Move move;
  for (int i = 0; i < attempts && move.flips.empty() && tour_.size() > 3; ++i) {
    const City a = rng.below(tour_.size());
    if (all_pairs_) {
      move = joining(a, rng.below(tour_.size()), 1);
    } else {
      const City b = rng.pick(neighbours_.of(a)).city;
      move = joining_by(a, b, rng.below(rng.chance(0.5) ? 2 : ways_));
    }
  }
  return move;
}

/// A move is drawn by way of either edge that it adds, and its reverse by either that it removes.
/// Dropping the likelier of the two often enough makes their chances equal.
std::optional<Move> Tsp::State::propose_symmetric(Rng& rng) const {
  if (tour_.size() <= 3) return std::nullopt;
  if (cities_.has_twins()) {  // no part can be turned round, so any city goes to any place
    const City a = rng.below(tour_.size());
    Move move = carrying(a, rng.below(tour_.size()), rng.chance(0.5) ? 1 : -1, 2, false);
    return move.flips.empty() ? std::nullopt : std::optional(std::move(move));
  }
  const double far = all_pairs_ ? 1 : 0.1;  // the chance of any city in place of a neighbour
  const auto chance_from = [&](City from, City to) {
    const auto list = neighbours_.of(from);
    const auto listed = static_cast<double>(std::ranges::count(list, to, &Neighbour::city));
    return far / tour_.size() + (1 - far) * listed / static_cast<double>(list.size());
  };
  const auto chance_of = [&](City a, City b) { return chance_from(a, b) + chance_from(b, a); };
  const City a = rng.below(tour_.size());
  const City b = rng.chance(far) ? rng.below(tour_.size()) : rng.pick(neighbours_.of(a)).city;
  Move move = joining(a, b, rng.chance(0.5) ? 1 : -1);
  if (move.flips.empty()) return std::nullopt;
  const auto [before, first, last, after] = move.flips[0];
  const double there = chance_of(before, last) + chance_of(first, after);
  const double back = chance_of(before, first) + chance_of(last, after);
  return rng.uniform() * there < back ? std::optional(std::move(move)) : std::nullopt;
}

std::uint64_t Tsp::State::move_count() const {
  if (all_pairs_) return (attribute_count() - tour_.size()) / 2;
  return neighbours_.size() * ways_;
}

/// Of a few random cities, the one whose next edge is longest beside the shortest that it could be.
City Tsp::State::strained_city(Rng& rng) const {
  std::array<City, 8> drawn{};
  for (City& city : drawn) city = rng.below(tour_.size());
  return std::ranges::max(drawn, {}, [&](City city) {
    return cities_.saving(city, tour_.beside(city, 1)) - neighbours_.of(city)[0].distance;
  });
}

Move Tsp::State::kick(Rng& rng) const {
  if (tour_.size() <= 3) return {};
  constexpr int longest_part = 100;
  std::array<City, 4> cuts{};  // the cities before them
  City walker = strained_city(rng);
  for (City& cut : cuts) {
    if (cities_.is_fixed(walker, tour_.beside(walker, 1))) walker = tour_.beside(walker, 1);
    while (std::find(cuts.data(), &cut, walker) != &cut) walker = tour_.beside(walker, 1);
    cut = walker;
    for (int step = rng.below(longest_part); step >= 0; --step) walker = tour_.beside(walker, 1);
  }
  std::ranges::sort(cuts, {}, [&](City city) { return tour_.position(city); });
  // A B C D becomes A D C B.
  const auto [a1, b1, c1, d1] = cuts;
  const City b0 = tour_.beside(a1, 1);
  const City c0 = tour_.beside(b1, 1);
  const City d0 = tour_.beside(c1, 1);
  const City a0 = tour_.beside(d1, 1);
  Move move;
  move.add({a1, b0, c1, d0});
  move.add({c0, b1, d1, a0});
  move.add({a1, c1, d0, b0});
  return priced(std::move(move));
}

Move Tsp::State::inverse(const Move& move) {
  Move undo{.change = -move.change, .undoes = true};
  for (const auto& flip : move.flips | std::views::reverse) undo.flips.push_back(flip.inverse());
  return undo;
}

void Tsp::State::apply(const Move& move) {
  if (settled()) settled_length_ = length_;
  length_ += move.change;
  for (const Flip& flip : move.flips) {
    tour_.flip(flip);
    if (move.undoes) continue;
    for (const City city : {flip.before, flip.first, flip.last, flip.after}) wake(city);
  }
  if (all_pairs_) {
    // The textbook's climb ends only when no pair at all gains.
    if (!move.undoes) wake_all();
  } else if (length_ == settled_length_) {
    // The climb has most likely just taken a kick back, and the tour is one that it knows.
    while (!settled()) next_waiting();
  }
}

City Tsp::State::next_waiting() {
  const City city = waiting_.front();
  waiting_.pop_front();
  is_waiting_[city] = 0;
  return city;
}

std::optional<Move> Tsp::State::next_candidate(Rng& rng) {
  const City city = next_waiting();
  if (all_pairs_) return first_gain_with_any(city, rng);
  return find_chain(cities_, neighbours_, tour_, moves_, city, marks_);
}

std::optional<Move> Tsp::State::first_gain_with_any(City a, Rng& rng) const {
  City b = rng.below(tour_.size());
  for (City i = 0; i < tour_.size(); ++i, b = tour_.beside(b, 1)) {
    if (Move move = joining(a, b, 1); move.change < 0) return move;
  }
  return std::nullopt;
}

void Tsp::State::wake(City city) {
  if (std::exchange(is_waiting_[city], 1) == 0) waiting_.push_back(city);
}

void Tsp::State::wake_all() {
  if (tour_.size() <= 3) return;
  for (City city = 0; waiting_.size() < is_waiting_.size(); ++city) wake(city);
}

void Tsp::State::serialize(Archive& archive) {
  archive.section("tsp", 1);
  archive(waiting_, is_waiting_, settled_length_);
}

}  // namespace strider::tsp
