#pragma once

#include <map>
#include <mutex>

#include "sim/morphology.hpp"
#include "sim/walker_problem.hpp"

namespace strider {

/// A body with its programs.
struct Creature {
  /// The body as it was when it last got or lost a part, as text. Its symmetry is that of the
  /// programs, however tuning has moved the nodes since.
  std::string plan;
  std::vector<int> twins;  ///< of the plan
  Body body;
  Forest programs;

  void serialize(auto& archive) { archive(plan, twins, body, programs); }
  [[nodiscard]] std::vector<double> proportions() const {
    return Morphology::proportions(body, twins);
  }
};

/// The walker under `evolve_body`. All that concerns programs is left to the plan's WalkerProblem.
class CreatureProblem {
 public:
  using Solution = Creature;
  using Settings = WalkerProblem::Settings;

  explicit CreatureProblem(const Settings& settings);

  [[nodiscard]] Measure measure() const { return walker(first_)->measure(); }
  void suggest(Options& options) const { walker(first_)->suggest(options); }

  [[nodiscard]] Creature random(Rng& rng) const;
  [[nodiscard]] std::vector<Variation> variations() const;
  [[nodiscard]] Outcome evaluate(const Creature& creature, const Trial& trial) const;

  /// The programs' constants, and then the body's proportions.
  [[nodiscard]] std::vector<Parameter> parameters(const Creature& creature) const;
  void set_parameters(Creature& creature, std::span<const double> values) const;
  [[nodiscard]] ProbeOf<Creature> probe(const Creature& model) const;
  void widen(Creature& creature) const;
  void finish(Creature& creature) const;

  [[nodiscard]] std::size_t max_size() const { return settings_.breeding.max_size; }
  [[nodiscard]] static std::size_t size(const Creature& one) { return node_count(one.programs); }
  [[nodiscard]] std::string print(const Creature& creature) const;
  [[nodiscard]] std::string change(const Creature& parent, const Creature& child) const;
  [[nodiscard]] Remarks remarks(const Creature& one) const {
    return walker(first_)->remarks(one.programs);
  }
  [[nodiscard]] Creature parse(const Source& source) const;
  [[nodiscard]] std::string file(const Creature& creature, const Provenance& provenance) const;

 private:
  [[nodiscard]] std::shared_ptr<const WalkerProblem> walker(const Creature& creature) const;
  [[nodiscard]] Physics world_of(const Creature& creature) const {
    return settings_.physics.with(creature.body);
  }
  void vary_programs(Creature& child, std::size_t variation, const Variation::Inputs& in) const;
  void reshape(Creature& creature, Rng& rng) const;

  Settings settings_;
  Morphology morphology_;
  Creature first_;  ///< has no programs
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const WalkerProblem>> walkers_;  ///< by plan
};

}  // namespace strider
