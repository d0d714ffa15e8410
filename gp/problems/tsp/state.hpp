#pragma once

#include <deque>

#include "gp/core/archive.hpp"
#include "gp/problems/tsp/chain.hpp"
#include "gp/problems/tsp/tsp.hpp"

namespace strider::tsp {

/// A tour, and the cities whose edges have changed since a climb last looked at them. A kick, its
/// repair and its undoing touch only those.
class Tsp::State {
 public:
  using Move = tsp::Move;

  State(const Tsp& problem, const Order& order);

  [[nodiscard]] Order solution() const { return stops_.expanded(tour_.order()); }
  [[nodiscard]] std::uint64_t fingerprint() const;
  [[nodiscard]] double cost() const { return cities_.in_units(length_); }
  [[nodiscard]] double cost_after(const Move& move) const {
    return cities_.in_units(length_ + move.change);
  }

  /// A 2-opt or an Or-opt move.
  [[nodiscard]] Move propose(Rng& rng) const;

  /// A 2-opt move, most often to a neighbour; between twins, an Or-opt move.
  [[nodiscard]] std::optional<Move> propose_symmetric(Rng& rng) const;

  /// A double bridge within a short stretch of the tour.
  [[nodiscard]] Move kick(Rng& rng) const;

  [[nodiscard]] static Move inverse(const Move& move);
  void apply(const Move& move);

  [[nodiscard]] bool settled() const { return waiting_.empty(); }
  std::optional<Move> next_candidate(Rng& rng);

  [[nodiscard]] std::uint64_t move_count() const;

  /// The moves that propose() draws from.
  void for_each_move(auto&& visit) const {
    const auto offer = [&](const Move& move) {
      if (!move.flips.empty()) visit(move, cost_after(move));
    };
    for (City a = 0; a < tour_.size(); ++a) {
      if (all_pairs_) {
        for (City b = 0; b < a; ++b) offer(joining(a, b, 1));
        continue;
      }
      for (const Neighbour& near : neighbours_.of(a)) {
        for (int way = 0; way < ways_; ++way) offer(joining_by(a, near.city, way));
      }
    }
  }

  /// The attributes are the edges.
  [[nodiscard]] std::uint64_t attribute_count() const {
    return static_cast<std::uint64_t>(tour_.size()) * tour_.size();
  }

  void for_each_lost(const Move& move, auto&& ban) const {
    for (const Flip& flip : move.flips) {
      ban(number_of(flip.before, flip.first));
      ban(number_of(flip.last, flip.after));
    }
  }

  [[nodiscard]] bool is_tabu(const Move& move, auto&& is_banned) const {
    return std::ranges::any_of(move.flips, [&](const Flip& flip) {
      return is_banned(number_of(flip.before, flip.last)) ||
             is_banned(number_of(flip.first, flip.after));
    });
  }

  void serialize(Archive& archive);

 private:
  [[nodiscard]] std::uint64_t number_of(City a, City b) const {
    return static_cast<std::uint64_t>(std::min(a, b)) * tour_.size() + std::max(a, b);
  }

  /// These put a beside b. They give a move without flips where that cannot be done.
  [[nodiscard]] Move joining_by(City a, City b, int way) const;
  [[nodiscard]] Move joining(City a, City b, int direction) const;
  [[nodiscard]] Move carrying(City a, City b, int direction, City count, bool turned) const;
  [[nodiscard]] Move priced(Move move) const;

  [[nodiscard]] City strained_city(Rng& rng) const;
  [[nodiscard]] std::optional<Move> first_gain_with_any(City a, Rng& rng) const;
  City next_waiting();
  void wake(City city);
  void wake_all();

  const Stops& stops_;
  const Cities& cities_;  ///< one for each stop
  const Neighbours& neighbours_;
  Moves moves_;
  bool all_pairs_;
  int ways_;  ///< in which a city can be put beside a neighbour
  Tour tour_;
  Length length_;
  std::optional<Length> settled_length_;  ///< before the last move from a settled tour
  std::deque<City> waiting_;
  std::vector<std::uint8_t> is_waiting_;
  CutMarks marks_;
};

}  // namespace strider::tsp
