#include "gp/problems/tsp/chain.hpp"

namespace strider::tsp {
namespace {

constexpr int most_links = 20;

/// A Lin-Kernighan move whose links are 3-opt moves. Removing an edge opens the tour into a path,
/// from a loose end to an anchor. Each link joins the loose end to a neighbour and frees another
/// end, for as long as the edges removed outweigh those added. No added edge is removed again.
///
/// Most chains fail, so the tour is never touched: the path is the tour seen through a short list
/// of reversals. The cities t1 to t6 are named as in Lin and Kernighan's paper.
class Chain {
 public:
  Chain(const Cities& cities, const Neighbours& neighbours, const Tour& tour, Moves moves,
        CutMarks& marks)
      : cities_(cities), neighbours_(neighbours), tour_(tour), moves_(moves), marks_(marks) {}

  /// Begins by removing the edge from the anchor in a direction.
  std::optional<Move> grow(City anchor, int direction) {
    t1_ = anchor;
    t2_ = tour_.beside(anchor, direction);
    gain_ = cities_.saving(t1_, t2_);
    direction_ = direction;
    origin_ = tour_.position(t2_);
    reversal_count_ = 0;
    mark(t1_, t2_);
    const int depth = moves_ == Moves::lin_kernighan ? most_links : 1;
    int count = 0;
    bool closed = false;
    while (count < depth && !closed) {
      best_promise_ = 0;
      closed = choose_link();
      if (!closed && best_promise_ == 0) break;
      links_[count++] = best_;
      if (!closed) take(best_);
    }
    marks_[t1_] = marks_[tour_.beside(anchor, direction)] = 0;
    for (const Link& link : std::span(links_).first(count)) {
      for (const City city : {link.parts.a1, link.parts.b0, link.parts.b1, link.parts.c0})
        marks_[city] = 0;
    }
    if (!closed) return std::nullopt;
    Move move{.change = -best_.gain};
    for (const Link& link : std::span(links_).first(count)) move.add(link.rejoin, link.parts);
    return move;
  }

 private:
  /// Where a city lies in the path.
  struct Seat {
    City index;  ///< from the loose end
    int onward;  ///< the direction, in the tour, that leads away from the loose end
  };

  struct Link {
    Rejoin rejoin;
    Parts parts;
    City b_index;  ///< where the parts B and C begin in the path
    City c_index;
    City end;     ///< the loose end that it leaves
    Length gain;  ///< of the whole chain
  };

  struct Reversal {
    City low;
    City high;
  };

  [[nodiscard]] Seat seat_of(City city) const {
    City index = (tour_.position(city) - origin_) * direction_;
    index += index < 0 ? tour_.size() : 0;
    int onward = direction_;
    for (const auto [low, high] : std::span(reversals_).first(reversal_count_)) {
      // Masks, since no branch on this could be predicted.
      const int inside = -static_cast<int>(static_cast<unsigned>(index - low) <=
                                           static_cast<unsigned>(high - low));
      index += (low + high - 2 * index) & inside;
      onward = (onward ^ inside) - inside;
    }
    return {index, onward};
  }

  static std::uint8_t bit_of(int direction) { return direction > 0 ? 1 : 2; }
  [[nodiscard]] bool is_cut(City city, int direction) const {
    return (marks_[city] & bit_of(direction)) != 0;
  }

  void mark(City a, City b) {
    const int direction = tour_.beside(a, 1) == b ? 1 : -1;
    marks_[a] |= bit_of(direction);
    marks_[b] |= bit_of(-direction);
  }

  /// Keeps a link if it is the most promising so far. Returns true if it closes into a shorter
  /// tour.
  bool offer(const Link& link) {
    const Length closed = link.gain - cities_.distance(link.end, t1_);
    if (closed > 0) {
      best_ = link;
      best_.gain = closed;
      return true;
    }
    // A chain that strays from its anchor seldom closes.
    if (const Length promise = link.gain + closed / 4; promise > best_promise_) {
      best_ = link;
      best_promise_ = promise;
    }
    return false;
  }

  bool choose_link() {
    const City ahead = tour_.beside(t2_, 1);
    const City behind = tour_.beside(t2_, -1);
    for (const auto [t3, added] : neighbours_.of(t2_)) {
      if (added >= gain_) break;
      if (t3 == ahead || t3 == behind || t3 == t1_) continue;
      const Seat seat = seat_of(t3);
      if (seat.index == 1) continue;
      if (!is_cut(t3, -seat.onward) && after_flip(t3, seat, gain_ - added)) return true;
      if (moves_ == Moves::two_opt) continue;
      if (!is_cut(t3, seat.onward) && after_loop(t3, seat, gain_ - added)) return true;
    }
    return false;
  }

  [[nodiscard]] bool may_carry(City cities) const {
    return moves_ != Moves::or_opt || cities <= longest_or_segment;
  }

  /// t4 comes before t3, so that a path is left.
  bool after_flip(City t3, Seat seat3, Length gain) {
    const City i = seat3.index;
    const City t4 = tour_.beside(t3, -seat3.onward);
    gain += cities_.saving(t3, t4);
    if (const Length closed = gain - cities_.distance(t4, t1_); closed > 0) {
      best_ = {Rejoin::two_opt, {t2_, t4, t3, t3, t3, t1_}, i, i, t4, closed};
      return true;
    }
    if (moves_ == Moves::two_opt) return false;
    const City inner = tour_.beside(t4, -seat3.onward);
    for (const auto [t5, added] : neighbours_.of(t4)) {
      if (added >= gain) break;
      if (t5 == t3 || t5 == inner || t5 == t1_) continue;
      const auto [j, onward] = seat_of(t5);
      const int side = j < i ? onward : -onward;
      if (j == i - 2 || is_cut(t5, side) || !may_carry(j < i ? j + 1 : j - i)) continue;
      const City t6 = tour_.beside(t5, side);
      const Length total = gain - added + cities_.saving(t5, t6);
      if (j < i ? offer({Rejoin::turn_a, {t2_, t5, t6, t4, t3, t1_}, j + 1, i, t6, total})
                : offer({Rejoin::turn_b, {t2_, t4, t3, t6, t5, t1_}, i, j, t6, total}))
        return true;
    }
    return false;
  }

  /// t4 comes after t3, so that the path up to t3 is a loop, which t5 must open.
  bool after_loop(City t3, Seat seat3, Length gain) {
    const City i = seat3.index;
    const City t4 = tour_.beside(t3, seat3.onward);
    const bool short_c = may_carry(tour_.size() - 1 - i);
    gain += cities_.saving(t3, t4);
    for (const auto [t5, added] : neighbours_.of(t4)) {
      if (added >= gain) break;
      if (t5 == t3) continue;
      const auto [j, onward] = seat_of(t5);
      if (j > i) continue;
      if (!is_cut(t5, onward) && (short_c || may_carry(std::min(j + 1, i - j)))) {
        const City t6 = tour_.beside(t5, onward);
        const Length total = gain - added + cities_.saving(t5, t6);
        if (offer({Rejoin::swap, {t2_, t5, t6, t3, t4, t1_}, j + 1, i + 1, t6, total})) return true;
      }
      if (j > 0 && !is_cut(t5, -onward) && short_c) {
        const City t6 = tour_.beside(t5, -onward);
        const Length total = gain - added + cities_.saving(t5, t6);
        if (offer({Rejoin::turn_both, {t2_, t6, t5, t3, t4, t1_}, j, i + 1, t6, total}))
          return true;
      }
    }
    return false;
  }

  void take(const Link& link) {
    const auto reverse = [&](City begin, City end) {
      reversals_[reversal_count_++] = {begin, end - 1};
    };
    const City b = link.b_index;
    const City c = link.c_index;
    if (link.rejoin != Rejoin::turn_a) reverse(0, b);
    if (link.rejoin != Rejoin::turn_b) reverse(b, c);
    if (link.rejoin != Rejoin::turn_both) reverse(0, c);
    mark(link.parts.a1, link.parts.b0);
    mark(link.parts.b1, link.parts.c0);
    t2_ = link.end;
    gain_ = link.gain;
  }

  const Cities& cities_;
  const Neighbours& neighbours_;
  const Tour& tour_;
  Moves moves_;
  CutMarks& marks_;

  City t1_ = 0;      ///< the anchor
  City t2_ = 0;      ///< the loose end
  Length gain_ = 0;  ///< the tour's length less the path's
  int direction_ = 1;
  City origin_ = 0;  ///< the position in the tour where the path began
  Link best_{};
  Length best_promise_ = 0;
  std::size_t reversal_count_ = 0;
  std::array<Reversal, 3 * most_links> reversals_;
  std::array<Link, most_links> links_;
};

}  // namespace

std::optional<Move> find_chain(const Cities& cities, const Neighbours& neighbours, const Tour& tour,
                               Moves moves, City city, CutMarks& marks) {
  Chain chain(cities, neighbours, tour, moves, marks);
  if (auto move = chain.grow(tour.beside(city, -1), 1)) return move;
  return chain.grow(tour.beside(city, 1), -1);
}

}  // namespace strider::tsp
