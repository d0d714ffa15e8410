#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gp/core/facts.hpp"
#include "gp/core/options.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// Dill's HP model: fold a chain on the square lattice so that as many H residues as possible touch
/// without being neighbours in the chain. Each such contact has the energy -1.
class Protein {
 public:
  /// The direction of each bond: 0 to 3 for right, up, left and down. It never meets itself.
  using Solution = std::vector<std::uint8_t>;
  class State;

  struct Settings {
    Stream instance;

    static Settings read(Options& options);
  };

  Protein(const Source& input, const Settings& settings);

  [[nodiscard]] Measure measure() const { return {.name = "energy", .doubts = doubts_}; }
  [[nodiscard]] double lowest_cost() const { return lowest_energy_; }
  void suggest(Options& options) const;

  [[nodiscard]] Solution random(Rng& rng) const;
  [[nodiscard]] double cost(const Solution& bonds) const;
  static void cross(Solution& child, const Solution& other, Rng& rng);

  /// The mean squared distance from their centre of the H residues, and of all, for each residue.
  [[nodiscard]] std::vector<double> features(const Solution& bonds) const;

  [[nodiscard]] static std::string print(const Solution& bonds);
  [[nodiscard]] Solution parse(const Source& source) const;
  [[nodiscard]] static Datum datum(const Solution& bonds);
  [[nodiscard]] std::string picture(const Solution& bonds) const;

 private:
  std::vector<std::uint8_t> is_h_;  ///< 1 or 0 for each residue
  int lowest_energy_;
  std::vector<std::string> doubts_;
};

}  // namespace strider
