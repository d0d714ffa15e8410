#include <fmt/format.h>

#include "gp/core/text.hpp"
#include "gp/engines/engines.hpp"
#include "gp/engines/local/cooling.hpp"
#include "gp/engines/local/temperatures.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

std::vector<Schedule> read_schedules(Options& options) {
  const std::vector<std::string> names{"geometric", "linear", "logarithmic", "adaptive"};
  const std::string text =
      lower_case(options.text("schedule", names[0],
                              "geometric, linear, logarithmic or adaptive; restarts take turns in "
                              "a list, as in linear+adaptive"));
  std::vector<Schedule> schedules;
  for (const std::string_view word : split(text, "+, ")) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) {
      options.refuse("schedule", fmt::format("{} is not one of {}{}", in_quotes(word),
                                             join(names, ", "), hint(word, names)));
    }
    schedules.push_back(static_cast<Schedule>(found - names.begin()));
  }
  if (schedules.empty()) options.refuse("schedule", "name one of " + join(names, ", "));
  return schedules;
}

/// Simulated annealing. Unless `steps` is set, each restart cools twice as slowly as the last, so
/// no schedule has to know the budget.
class Anneal final : public TrajectoryEngine {
 public:
  struct Settings {
    std::vector<Schedule> schedules;
    Temperatures ends;
    std::optional<double> factor;
    std::uint64_t stages;
    std::optional<std::uint64_t> steps;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {
          read_schedules(options),
          Temperatures::read(options, {1e-300, 1e300}, {"temperature", "at the start"},
                             {"final_temperature", "at the end"}),
          options.optional_real("cooling", {1e-6, 0.999999999},
                                "factor from one temperature to the next; it then sets the stages"),
          options.integer<std::uint64_t>("stages", 100, {2, longest_count},
                                         "temperatures from the start to the end"),
          options.optional_integer(
              "steps", {1, longest_count},
              "moves tried at each temperature; doubles at each restart if not set"),
          TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  Anneal(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

  [[nodiscard]] Facts facts() const override {
    return facts_with(
        {{"start_temperature", cooling_.first}, {"temperature", cooling_.temperature}});
  }

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("anneal", 1);
    archive(cooling_, runs_, steps_, stage_start_);
  }

 private:
  void begin() override {
    steps_ = settings_.steps.value_or(
        context().problem.objective.noisy ? 4 : 16 + state().solution().length() / 4);
    heat();
  }

  void heat() {
    const MoveSizes sizes = settings_.ends.are_set() ? MoveSizes{} : measure_moves();
    const double first =
        settings_.ends.hot.value_or(std::max(sizes.hot(), settings_.ends.cold.value_or(0)));
    const double last = settings_.ends.cold.value_or(std::min(sizes.cold(), first / 10));
    const double fall = std::log(last) - std::log(first);
    const std::uint64_t stages =
        settings_.factor ? static_cast<std::uint64_t>(fall / std::log(*settings_.factor)) + 2
                         : settings_.stages;
    cooling_ = {settings_.schedules[runs_++ % settings_.schedules.size()], first, last,
                settings_.factor.value_or(std::exp(fall / static_cast<double>(stages - 1))),
                stages};
    begin_stage();
  }

  void begin_stage() {
    stage_start_ = tally();
    if (tracing()) show(fmt::format("T = {:.4g}", cooling_.temperature));
  }

  void search(Meter meter) override {
    const std::uint64_t end = stage_start_.evaluations + steps_;
    state().metropolis(cooling_.temperature, rng(), meter.until(end));
    if (tally().evaluations < end) return;
    const auto accepted = static_cast<double>(tally().steps - stage_start_.steps);
    if (cooling_.advance(accepted / static_cast<double>(steps_))) return begin_stage();
    if (!restart()) return;
    steps_ = settings_.steps.value_or(2 * steps_);
    heat();
  }

  Settings settings_;
  Cooling cooling_;
  std::uint64_t runs_ = 0;
  std::uint64_t steps_ = 0;  ///< moves tried in each stage of this run
  Tally stage_start_;
};

}  // namespace

EngineEntry anneal_engine() {
  return {"anneal", "simulated annealing", &Abilities::has_neighbours, configure_engine<Anneal>};
}

}  // namespace strider
