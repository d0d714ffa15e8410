#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gp/problems/crossover.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// Place n queens on an n by n board so that none attacks another.
class Queens {
 public:
  /// The row of the queen in each column.
  using Solution = std::vector<std::int32_t>;
  class State;

  enum class Moves : std::uint8_t { column, swap };
  enum class Start : std::uint8_t { random, greedy };
  enum class Objective : std::uint8_t { pairs, attacked, blind };

  struct Settings {
    Moves moves;
    Start start;
    Objective objective;
    Crossover crossover;

    static Settings read(Options& options);
  };

  /// `input` holds n.
  Queens(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const;
  [[nodiscard]] static double lowest_cost() { return 0; }
  [[nodiscard]] double highest_cost() const;
  void suggest(Options& options) const;

  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] double cost(const Solution& rows) const;
  void mutate(Solution& rows, Rng& rng) const;
  void cross(Solution& child, const Solution& other, Rng& rng) const;

  /// The cost for each queen, and how far the queens stand from the long diagonals.
  [[nodiscard]] std::vector<double> features(const Solution& rows) const;

  [[nodiscard]] static std::string print(const Solution& rows);
  [[nodiscard]] Solution parse(const Source& source) const;
  [[nodiscard]] static std::string picture(const Solution& rows);

 private:
  std::int32_t n_;
  Settings settings_;
};

/// A random permutation.
Queens::Solution shuffled_rows(std::int32_t n, Rng& rng);

/// Reorders a shuffled permutation of rows so that few queens share a diagonal.
void place_greedily(Queens::Solution& rows);

}  // namespace strider
