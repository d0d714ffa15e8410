#include "gp/search/engines/engines.hpp"
#include "gp/search/trajectory.hpp"

namespace strider {
namespace {

RepairSettings read_repair(Options& options, const Abilities& abilities) {
  RepairSettings settings{options.choice(
      "rule", RepairRule::min_conflicts,
      {"min_conflicts", "walksat", "probsat", "gsat", "weighting"}, "how a repair is picked")};
  if (settings.rule == RepairRule::weighting && !abilities.weighs)
    options.refuse("rule", "this problem's constraints cannot carry weights");
  const bool walks = settings.rule == RepairRule::walksat || settings.rule == RepairRule::gsat;
  settings.noise = options.real("noise", walks ? 0.5 : 0, {0, 1},
                                "chance of a random repair; 0.5 for walksat and gsat");
  const bool polynomial =
      options.word("weights", "polynomial", {"polynomial", "exponential"},
                   "probsat's: (offset + damage)^-cb or cb^-damage") == "polynomial";
  const double cb = options.real("cb", 2.38, {0.01, 100}, "how strongly probsat shuns damage");
  const double offset = options.real("offset", 1, {0.01, 100}, "of probsat's polynomial weights");
  for (double damage = 0; double& chance : settings.chances) {
    chance = polynomial ? std::pow(offset + damage, -cb) : std::pow(cb, -damage);
    ++damage;
  }
  settings.sample = read_sample(options, abilities);
  return settings;
}

/// Focused search: pick a violated constraint, and repair it.
class FocusedSearch final : public TrajectoryEngine {
 public:
  struct Settings {
    RepairSettings repair;
    std::uint64_t steps;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {read_repair(options, abilities),
              options.integer<std::uint64_t>("restart_steps", longest_count, {1, longest_count},
                                             "repairs before a restart"),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  FocusedSearch(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

 private:
  void search(Meter meter) override {
    const std::uint64_t end = (tally().steps / settings_.steps + 1) * settings_.steps;
    state().repair(settings_.repair, end, rng(), meter);
    if (tally().steps == end) restart();
  }

  Settings settings_;
};

}  // namespace

EngineEntry focused_engine() {
  return {"focused", "repairs violations: min-conflicts, WalkSAT, probSAT, GSAT or weighting",
          &Abilities::focuses, configure_engine<FocusedSearch>};
}

}  // namespace strider
