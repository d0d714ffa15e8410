#pragma once

#include "gp/core/facts.hpp"
#include "gp/core/options.hpp"
#include "gp/problems/color/partition.hpp"
#include "gp/search/any_problem.hpp"

namespace strider {

/// Colour a graph so that no edge joins two vertices of one colour: with the fewest colours, or
/// with a given number and the fewest conflicts.
///
/// The fewest are sought one level at a time. A solution then holds a proper colouring and an
/// attempt with one colour less, and costs the attempt's colours and a fraction for its conflicts.
class Coloring {
 public:
  struct Solution {
    Partition attempt;        ///< when the fewest are sought, it has no empty class
    std::vector<Hue> proper;  ///< then too: with one colour more, while the attempt has conflicts

    [[nodiscard]] std::size_t size() const { return attempt.colors.size(); }
    void serialize(auto& archive) { archive(attempt, proper); }
  };
  class State;

  enum class Start : std::uint8_t { dsatur, random };

  struct Settings {
    std::optional<std::int64_t> colors;
    Start start;
    double density;
    Stream instance;
    std::optional<std::uint32_t> header;  ///< of an edge list

    static Settings read(Options& options);
  };

  Coloring(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const;
  [[nodiscard]] double lowest_cost() const { return lowest_cost_; }
  [[nodiscard]] double highest_cost() const;
  void suggest(Options& options) const;

  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] Solution afresh(const Solution& best, Rng& rng) const;
  [[nodiscard]] double cost(const Solution& solution) const;
  void mutate(Solution& solution, Rng& rng) const;
  void cross(Solution& child, const Solution& other, Rng& rng) const;
  [[nodiscard]] static double distance(const Solution& a, const Solution& b);

  /// Colours counted from 0; the file is in the DIMACS format, and counts from 1. For an
  /// edge list both are a table of names, and count from 1.
  [[nodiscard]] std::string print(const Solution& solution) const;
  [[nodiscard]] std::string file(const Solution& solution, const Provenance& provenance) const;
  [[nodiscard]] Datum datum(const Solution& solution) const;
  /// The names of an edge list's vertices.
  [[nodiscard]] Remarks remarks(const Solution& solution) const;
  [[nodiscard]] Solution parse(const Source& source) const;
  [[nodiscard]] std::string picture(const Solution& solution) const;

 private:
  Coloring(LoadedGraph loaded, const Settings& settings);

  [[nodiscard]] bool seeks_fewest() const { return !fixed_; }
  [[nodiscard]] double cost_of(Hue colors, std::int64_t conflicts) const {
    return (seeks_fewest() ? colors : 0) + conflict_cost_ * static_cast<double>(conflicts);
  }

  /// Whether the attempt has succeeded, and there is a level below it.
  [[nodiscard]] bool may_descend(const Solution& solution) const;
  [[nodiscard]] Solution descended(const Solution& solution) const;
  [[nodiscard]] Partition start_with(Hue colors, Rng& rng) const;

  /// The colouring that the user gets.
  [[nodiscard]] const std::vector<Hue>& answer(const Solution& solution) const;

  Graph graph_;
  std::vector<std::string> doubts_;
  std::vector<std::string> names_;  ///< empty unless it is an edge list
  std::optional<Hue> fixed_;
  Start start_;
  double conflict_cost_ = 1;  ///< a power of two, so that costs are exact
  double lowest_cost_ = 0;
};

}  // namespace strider
