#include <bit>

#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

constexpr double walking_noise = 0.5;
/// Of the walks between spells of another rule. Structured formulas need far less than random ones.
constexpr double spell_noise = 0.12;

Chances read_chances(Options& options) {
  const bool polynomial =
      options.word("weights", "polynomial", {"polynomial", "exponential"},
                   "probsat's: (offset + damage)^-cb or cb^-damage") == "polynomial";
  const double cb = options.real("cb", 2.38, {0.01, 100}, "how strongly probsat shuns damage");
  const double offset = options.real("offset", 1, {0.01, 100}, "of probsat's polynomial weights");
  const auto weight = [&](double damage) {
    return polynomial ? std::pow(offset + damage, -cb) : std::pow(cb, -damage);
  };
  Chances chances{};
  const double heaviest = std::max(weight(0), weight(chances.size() - 1));
  for (double damage = 0; std::uint64_t& chance : chances)
    chance = 1 + static_cast<std::uint64_t>(weight(damage++) / heaviest * highest_chance);
  return chances;
}

RepairSettings read_repair(Options& options, const Abilities& abilities) {
  RepairSettings settings{options.choice(
      "rule", RepairRule::min_conflicts,
      {"min_conflicts", "walksat", "probsat", "gsat", "weighting"}, "how a repair is picked")};
  if (settings.rule == RepairRule::weighting && !abilities.weighs)
    options.refuse("rule", "this problem's constraints cannot carry weights");
  const bool walks = settings.rule == RepairRule::walksat || settings.rule == RepairRule::gsat;
  settings.noise = options.real("noise", walks ? walking_noise : 0, {0, 1},
                                "chance of a random repair; 0.5 for walksat and gsat");
  settings.chances = read_chances(options);
  settings.sample = read_sample(options, abilities);
  return settings;
}

/// Focused search: pick a violated constraint, and repair it.
class FocusedSearch final : public TrajectoryEngine {
 public:
  struct Settings {
    RepairSettings repair;
    double walk_share;
    std::uint64_t steps;
    std::optional<std::uint64_t> relax_after;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      const RepairSettings repair = read_repair(options, abilities);
      return {repair,
              options.real("walk_share", repair.rule == RepairRule::weighting ? 0.125 : 0, {0, 1},
                           "of a long search that goes to WalkSAT; 0.125 for weighting"),
              options.integer<std::uint64_t>("restart_steps", longest_count, {1, longest_count},
                                             "repairs before a restart"),
              options.optional_integer(
                  "relax_after", {8, longest_count},
                  "evaluations before a search first sets its problem's deductions aside"),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  FocusedSearch(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

 private:
  /// Each time that the evaluations have doubled, an eighth more ignore the deductions. What those
  /// rule out breaks a constraint, so a search that has come down to one has no need of it.
  void search(Meter meter) override {
    if (!settings_.relax_after) return repair(meter);
    const std::uint64_t start =
        std::max(std::bit_floor(tally().evaluations), std::bit_ceil(*settings_.relax_after));
    std::uint64_t turn = start;
    if (tally().evaluations >= turn) turn += start / 8;
    if (tally().evaluations >= turn) turn = 2 * start;
    repair(meter.until(turn));
    if (tally().evaluations < turn) return;
    const bool may_gain = best_cost() > context().problem.objective.lowest_cost() + 1;
    if (state().relax(std::has_single_bit(turn) && may_gain)) ++tally().evaluations;
  }

  void repair(Meter meter) {
    const std::uint64_t end = (tally().steps / settings_.steps + 1) * settings_.steps;
    // Spells double in length, and each ends in its share of WalkSAT. The first has none.
    constexpr std::uint64_t first_spell = 1 << 20;
    const std::uint64_t start = std::bit_floor(std::max(tally().evaluations, first_spell));
    const std::uint64_t walk_start =
        2 * start - static_cast<std::uint64_t>(settings_.walk_share * start);
    if (tally().evaluations < walk_start) {
      state().repair(settings_.repair, end, rng(), meter.until(walk_start));
    } else {
      state().repair({RepairRule::walksat, spell_noise}, end, rng(), meter.until(2 * start));
    }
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
