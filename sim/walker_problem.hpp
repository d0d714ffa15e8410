#pragma once

#include "gp/search/problem_entry.hpp"
#include "gp/search/variation.hpp"
#include "gp/tree/controller_breeder.hpp"
#include "gp/tree/grower.hpp"
#include "sim/language.hpp"
#include "sim/walker_trial.hpp"

namespace strider {

/// The walker as a noisy problem: its cases are the starts.
class WalkerProblem {
 public:
  using Solution = Forest;

  struct Settings {
    Physics physics;
    Senses senses;
    ControllerSettings breeding;
    TrialSettings trials;

    static Settings read(Options& options, const Physics& base = {});
  };

  explicit WalkerProblem(const Settings& settings);
  WalkerProblem(const WalkerProblem&) = delete;
  WalkerProblem& operator=(const WalkerProblem&) = delete;

  [[nodiscard]] const Physics& physics() const { return settings_.physics; }
  [[nodiscard]] Measure measure() const;
  void suggest(Options& options) const;

  [[nodiscard]] Forest random(Rng& rng) const { return breeder_.random(rng); }
  [[nodiscard]] std::vector<Variation> variations() const;
  [[nodiscard]] Outcome evaluate(const Forest& programs, const Trial& trial) const {
    return run_trial(programs, physics(), settings_.trials, trial);
  }

  [[nodiscard]] std::vector<Parameter> parameters(const Forest& programs) const {
    return parameters_in(programs, physics());
  }
  void set_parameters(Forest& programs, std::span<const double> values) const;
  [[nodiscard]] std::vector<double> constants(const Forest& programs) const;
  [[nodiscard]] ProbeOf<Forest> probe(const Forest& model) const {
    return probe_in(model, physics());
  }
  void widen(Forest& programs) const;

  /// Merges like terms, and rounds the constants.
  void finish(Forest& programs) const { finish_in(programs, physics()); }

  /// The same in a world whose body has other proportions.
  [[nodiscard]] std::vector<Parameter> parameters_in(const Forest& programs,
                                                     const Physics& world) const;
  [[nodiscard]] ProbeOf<Forest> probe_in(const Forest& model, const Physics& world) const;
  void finish_in(Forest& programs, const Physics& world) const;

  [[nodiscard]] std::size_t max_size() const { return settings_.breeding.max_size; }
  [[nodiscard]] static std::size_t size(const Forest& programs) { return node_count(programs); }
  [[nodiscard]] static std::string print(const Forest& programs);
  [[nodiscard]] std::string change(const Forest& parent, const Forest& child) const;
  [[nodiscard]] Remarks remarks(const Forest& programs) const;
  [[nodiscard]] Forest parse(const Source& source) const;
  [[nodiscard]] std::string file(const Forest& programs, const Provenance& provenance) const;

 private:
  Settings settings_;
  PrimitiveSet language_;
  ControllerBreeder breeder_;
  Grower grower_;
};

ProblemEntry walker_problem();

}  // namespace strider
