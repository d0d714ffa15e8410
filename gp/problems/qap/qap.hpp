#pragma once

#include "gp/core/options.hpp"
#include "gp/problems/qap/swaps.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// Quadratic assignment: put facilities at locations so that flow times distance is least.
class Qap {
 public:
  /// The location of each facility.
  using Solution = std::vector<std::int32_t>;
  class State;

  struct Settings {
    Stream instance;

    static Settings read(Options& options);
  };

  Qap(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const { return {.doubts = doubts_}; }
  [[nodiscard]] double lowest_cost() const { return lowest_cost_; }
  void suggest(Options& options) const;

  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] double cost(const Solution& places) const;
  static void mutate(Solution& places, Rng& rng);

  /// Each facility takes its location from either parent if that is free, or else any free one.
  static void cross(Solution& child, const Solution& other, Rng& rng);

  /// Counted from 0; the file is QAPLIB's, and counts from 1.
  [[nodiscard]] static std::string print(const Solution& places);
  [[nodiscard]] std::string file(const Solution& places, const Provenance& provenance) const;
  [[nodiscard]] Solution parse(const Source& source) const;
  [[nodiscard]] std::string picture(const Solution& places) const;

 private:
  QapInstance instance_;
  AnySwapTerms terms_;
  double lowest_cost_;
  std::vector<std::string> doubts_;
};

}  // namespace strider
