#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gp/core/facts.hpp"
#include "gp/core/options.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// The sliding-tile puzzle. A solution is a path of the blank, and its cost is the number of tiles
/// that are out of place at the path's end.
class Puzzle {
 public:
  /// Up, down, left or right; opposites differ in the lowest bit.
  using Direction = std::uint8_t;
  using Solution = std::vector<Direction>;
  /// The tile in each cell, row by row; 0 is the blank.
  using Tiles = std::vector<std::uint8_t>;
  class State;

  /// A path of this length can only go back, so that a long walk stays within memory.
  static constexpr std::size_t longest_path = 100'000;

  struct Settings {
    bool blank_last;
    Stream instance;

    static Settings read(Options& options);
  };

  /// An unsolvable puzzle is an InputError.
  Puzzle(const Source& input, const Settings& settings);

  [[nodiscard]] static Measure measure() {
    return {.name = "tiles out of place", .all_or_nothing = true};
  }
  [[nodiscard]] static double lowest_cost() { return 0; }
  [[nodiscard]] double highest_cost() const { return static_cast<double>(goal_.size() - 1); }

  /// Engines that keep many states copy a path at each step, so rounds are kept short.
  static void suggest(Options& options) { options.suggest("round", "2048"); }

  /// A short random walk from the given position.
  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] double cost(const Solution& path) const;

  /// The tiles out of place, and their summed distance from their places.
  [[nodiscard]] std::vector<double> features(const Solution& path) const;

  /// These leave out the path's loops.
  [[nodiscard]] std::string print(const Solution& path) const;
  [[nodiscard]] Datum datum(const Solution& path) const;
  [[nodiscard]] std::string picture(const Solution& path) const;

  [[nodiscard]] Solution parse(const Source& source) const;

 private:
  /// The cell next to `cell`, or -1 at the edge.
  [[nodiscard]] int neighbour(int cell, Direction direction) const {
    return neighbours_[cell][direction];
  }
  [[nodiscard]] int distance(int cell, int other) const;
  [[nodiscard]] bool is_solvable() const;
  [[nodiscard]] std::vector<std::string> words_for(const Solution& path) const;

  Tiles start_;
  Tiles goal_;
  int side_;
  std::vector<std::array<int, 4>> neighbours_;
};

class Puzzle::State {
 public:
  using Move = Direction;

  State(const Puzzle& puzzle, const Solution& path);

  [[nodiscard]] const Solution& solution() const { return path_; }
  [[nodiscard]] const Tiles& tiles() const { return tiles_; }
  [[nodiscard]] int cost() const { return misplaced_; }
  [[nodiscard]] std::uint64_t fingerprint() const { return hash_; }
  [[nodiscard]] static Move inverse(Move move) { return move ^ 1; }

  [[nodiscard]] bool allows(Move move) const {
    return target(move) >= 0 && (path_.size() < longest_path || retreats(move));
  }

  [[nodiscard]] Move propose(Rng& rng) const {
    while (true) {
      if (const auto move = propose_symmetric(rng)) return *move;
    }
  }

  /// Each direction has the same chance, however many the blank can take.
  [[nodiscard]] std::optional<Move> propose_symmetric(Rng& rng) const {
    const auto move = rng.below<Move>(4);
    return allows(move) ? std::optional(move) : std::nullopt;
  }

  [[nodiscard]] int cost_after(Move move) const {
    const std::uint8_t tile = tiles_[target(move)];
    return misplaced_ + (puzzle_.goal_[target(move)] == tile ? 1 : 0) -
           (puzzle_.goal_[blank_] == tile ? 1 : 0);
  }

  void apply(Move move) {
    misplaced_ = cost_after(move);
    hash_ ^= hash_change(move);
    std::swap(tiles_[blank_], tiles_[target(move)]);
    blank_ = target(move);
    if (retreats(move)) {
      path_.pop_back();
    } else {
      path_.push_back(move);
    }
  }

  void for_each_move(auto&& visit) const {
    for (Move move = 0; move < 4; ++move) {
      if (allows(move)) visit(move, cost_after(move));
    }
  }

  [[nodiscard]] std::uint64_t hash_change(Move move) const {
    const Stream tile(tiles_[target(move)]);
    return (tile / blank_).key() ^ (tile / target(move)).key();
  }

 private:
  [[nodiscard]] int target(Move move) const { return puzzle_.neighbour(blank_, move); }
  [[nodiscard]] bool retreats(Move move) const {
    return !path_.empty() && path_.back() == inverse(move);
  }

  const Puzzle& puzzle_;
  Solution path_;
  Tiles tiles_;
  int blank_;
  int misplaced_ = 0;
  std::uint64_t hash_ = 0;  ///< of the tiles, relative to the start
};

}  // namespace strider
