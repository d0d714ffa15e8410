#pragma once

#include "gp/search/problem_entry.hpp"
#include "gp/tree/grower.hpp"
#include "sim/physics.hpp"

namespace strider {

/// The walker as a noisy problem: its cases are the starts.
class WalkerProblem {
 public:
  using Solution = Forest;

  struct Settings {
    Physics physics;
    BreederSettings breeding;
    double fall_penalty;
    bool fine_training;

    static Settings read(Options& options);
  };

  explicit WalkerProblem(const Settings& settings);
  WalkerProblem(const WalkerProblem&) = delete;
  WalkerProblem& operator=(const WalkerProblem&) = delete;

  [[nodiscard]] const Physics& physics() const { return settings_.physics; }
  [[nodiscard]] Measure measure() const;

  [[nodiscard]] Forest random(Rng& rng) const { return breeder_.random(rng); }
  void mutate(Forest& programs, Rng& rng) const { breeder_.mutate(programs, rng); }
  void cross(Forest& child, const Forest& other, Rng& rng) const {
    breeder_.cross(child, other, rng);
  }
  [[nodiscard]] Outcome evaluate(const Forest& programs, const Trial& trial) const;

  [[nodiscard]] std::vector<Parameter> parameters(const Forest& programs) const;
  static void set_parameters(Forest& programs, std::span<const double> values);
  void widen(Forest& programs) const;
  void sprout(Forest& programs, Rng& rng) const { grower_.sprout(programs, rng); }
  void adopt(Forest& child, const Forest& other, Rng& rng) const {
    grower_.adopt(child, other, rng);
  }
  void shrink(Forest& programs, double tolerance) const;

  [[nodiscard]] static std::size_t size(const Forest& programs) { return node_count(programs); }
  [[nodiscard]] static std::string print(const Forest& programs);
  [[nodiscard]] static Forest parse(const Source& source);
  [[nodiscard]] std::string file(const Forest& programs, const Provenance& provenance) const;

 private:
  Settings settings_;
  Breeder breeder_;
  Grower grower_;
};

ProblemEntry walker_problem();

}  // namespace strider
