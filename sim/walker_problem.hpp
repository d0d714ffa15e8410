#pragma once

#include "gp/search/problem_entry.hpp"
#include "gp/search/variation.hpp"
#include "gp/tree/controller_breeder.hpp"
#include "gp/tree/grower.hpp"
#include "sim/physics.hpp"

namespace strider {

/// The walker as a noisy problem: its cases are the starts.
class WalkerProblem {
 public:
  using Solution = Forest;

  struct Settings {
    Physics physics;
    ControllerSettings breeding;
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
  [[nodiscard]] std::vector<Variation> variations() const;
  [[nodiscard]] Outcome evaluate(const Forest& programs, const Trial& trial) const;

  [[nodiscard]] std::vector<Parameter> parameters(const Forest& programs) const;
  void set_parameters(Forest& programs, std::span<const double> values) const;
  [[nodiscard]] ProbeOf<Forest> probe(const Forest& model) const;
  void widen(Forest& programs) const;

  /// Merges like terms, and rounds the constants.
  void finish(Forest& programs) const;

  [[nodiscard]] std::size_t max_size() const { return settings_.breeding.max_size; }
  [[nodiscard]] static std::size_t size(const Forest& programs) { return node_count(programs); }
  [[nodiscard]] static std::string print(const Forest& programs);
  [[nodiscard]] static Forest parse(const Source& source);
  [[nodiscard]] std::string file(const Forest& programs, const Provenance& provenance) const;

 private:
  Settings settings_;
  ControllerBreeder breeder_;
  Grower grower_;
};

ProblemEntry walker_problem();

}  // namespace strider
