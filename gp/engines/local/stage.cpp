#include "gp/engines/engines.hpp"
#include "gp/engines/local/quadratic_fit.hpp"
#include "gp/engines/local/trajectory.hpp"
#include "gp/operators/breeding.hpp"

namespace strider {
namespace {

/// Boyan and Moore's STAGE. It learns to predict, from a state's features, where a descent from it
/// will end; it then climbs on that prediction to find the start of the next descent.
class Stage final : public TrajectoryEngine {
 public:
  struct Settings {
    ClimbSettings climb;
    std::uint64_t proposals;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {ClimbSettings::read(options, abilities),
              options.integer<std::uint64_t>("proposals", 200, {1, 1'000'000},
                                             "mutations tried in the search for the next start"),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  Stage(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

  [[nodiscard]] Facts facts() const override {
    Facts facts = TrajectoryEngine::facts();
    facts.push_back({"learned_starts", learned_starts_});
    return facts;
  }

  /// The search for a start copies the solution for each proposal, which a descent never does.
  [[nodiscard]] bool is_sudden(std::uint64_t /*round*/) const override { return true; }

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("stage", 1);
    archive(memory_, fit_, path_, descent_start_, next_sample_, last_optimum_, learned_starts_);
  }

 private:
  void begin() override {
    memory_ = {};
    path_.clear();
    descent_start_ = tally().evaluations;
    sample();
  }

  [[nodiscard]] std::vector<double> features_of(const AnySolution& solution) const {
    const Descriptors& descriptors = context().problem.descriptors;
    if (descriptors.features) return descriptors.features(solution);
    return {static_cast<double>(descriptors.size(solution))};
  }

  /// Features take linear time, so a descent is sampled at doubling intervals.
  void sample() {
    path_.push_back(features_of(state().solution()));
    next_sample_ = 2 * tally().evaluations - descent_start_ + 1;
  }

  void search(Meter meter) override {
    const bool stuck = state().climb(settings_.climb, memory_, rng(), meter.until(next_sample_));
    if (stuck || tally().evaluations >= next_sample_) sample();
    if (!stuck) return;
    const double optimum = state().cost();
    for (const std::vector<double>& features : path_) fit_.add(features, optimum);
    fit_.solve();
    // A prediction that leads nowhere, or back to the same cost, gives way to a random start.
    const bool repeats = optimum == std::exchange(last_optimum_, optimum);
    const AnySolution start = repeats ? AnySolution() : promising_start();
    if (start.empty()) {
      restart();
    } else if (may_restart()) {
      jump(start);
      ++learned_starts_;
      show("learned start");
    }
    begin();
  }

  /// A first-choice climb on the prediction. Empty if it cannot leave the present solution.
  AnySolution promising_start() {
    const AnyProblem& problem = context().problem;
    AnySolution here = state().solution();
    AnySolution there;
    double promise = fit_(path_.back());
    bool moved = false;
    for (std::uint64_t i = 0; i < settings_.proposals; ++i) {
      context().evaluator.check_interrupt();
      there = here;
      mutate(there, problem, rng());
      const double predicted = fit_(features_of(there));
      // A promise of the impossible is the fit's error.
      if (!(predicted < promise) || predicted < problem.objective.lowest_cost()) continue;
      std::swap(here, there);
      promise = predicted;
      moved = true;
    }
    // A prediction takes as long as many moves, and far less than a call of a black box.
    if (problem.moves.state) tally().evaluations += settings_.proposals;
    return moved ? here : AnySolution();
  }

  Settings settings_;
  ClimbMemory memory_;
  QuadraticFit fit_;
  std::vector<std::vector<double>> path_;  ///< features along the present descent
  std::uint64_t descent_start_ = 0;        ///< in evaluations
  std::uint64_t next_sample_ = 0;
  double last_optimum_ = no_cost;
  std::uint64_t learned_starts_ = 0;
};

}  // namespace

EngineEntry stage_engine() {
  return {"stage", "STAGE: learns from earlier descents where to start the next",
          [](const Abilities& abilities) { return abilities.featured && abilities.mutates; },
          configure_engine<Stage>};
}

}  // namespace strider
