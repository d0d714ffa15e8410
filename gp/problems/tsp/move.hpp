#pragma once

#include <boost/container/small_vector.hpp>

#include "gp/problems/tsp/tour.hpp"

namespace strider::tsp {

/// A tour A B C is cut in three, and joined again around C. A prime marks a reversed part.
enum class Rejoin : std::uint8_t {
  two_opt,    ///< A' B C, which needs no third cut
  swap,       ///< B A C
  turn_a,     ///< B A' C
  turn_b,     ///< B' A C
  turn_both,  ///< A' B' C
};

/// The first and last cities of the three parts.
struct Parts {
  City a0;
  City a1;
  City b0;
  City b1;
  City c0;
  City c1;
};

/// Any change of a tour, as flips that are made one after another.
struct Move {
  boost::container::small_vector<Flip, 6> flips;
  Length change = 0;
  /// It leads back to a tour that was settled, so no city needs another look.
  bool undoes = false;

  void add(const Flip& flip) {
    if (flip.first != flip.last && flip.before != flip.after) flips.push_back(flip);
  }

  void add(Rejoin rejoin, const Parts& parts) {
    const auto [a0, a1, b0, b1, c0, c1] = parts;
    if (rejoin == Rejoin::swap || rejoin == Rejoin::turn_a) {
      add({c1, a0, b1, c0});
      add({c1, b1, b0, a1});
      if (rejoin == Rejoin::swap) add({b1, a1, a0, c0});
    } else {
      add({c1, a0, a1, b0});
      if (rejoin == Rejoin::turn_b) add({c1, a1, b1, c0});
      if (rejoin == Rejoin::turn_both) add({a0, b0, b1, c0});
    }
  }

  void serialize(auto& archive) {
    std::vector<Flip> list(flips.begin(), flips.end());
    archive(list, change, undoes);
    flips.assign(list.begin(), list.end());
  }
};

/// The kinds of move that a climb looks for. Each includes those before it.
enum class Moves : std::uint8_t { two_opt, or_opt, three_opt, lin_kernighan };

/// The most cities that an Or-opt move carries.
inline constexpr City longest_or_segment = 3;

}  // namespace strider::tsp
