#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

/// Tabu search: always the best move that does not undo a recent one.
class Tabu final : public TrajectoryEngine {
 public:
  struct Settings {
    TabuSettings tabu;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {TabuSettings::read(options, abilities, 100'000),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  Tabu(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings.tabu) {}

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("tabu", 1);
    archive(memory_);
  }

 private:
  void search(Meter meter) override {
    if (state().tabu(settings_, memory_, rng(), meter) && restart()) memory_ = {};
  }

  TabuSettings settings_;
  TabuMemory memory_;
};

}  // namespace

TabuSettings TabuSettings::read(Options& options, const Abilities& abilities, std::uint64_t stall) {
  constexpr Range<std::int64_t> tenures{0, 1'000'000};
  return {options.choice("memory", TabuRule::attributes, {"attributes", "states"},
                         "what is banned; states, where moves have no attributes"),
          options.integer<std::uint64_t>("tenure", 5, tenures, "steps that a ban lasts"),
          options.integer<std::uint64_t>("tenure_spread", 10, tenures,
                                         "most steps added to a ban at random"),
          options.real("tenure_per_cost", 0, {0, 1e6}, "steps added for each unit of cost"),
          options.flag("aspiration", true, "allow a banned move that beats the best cost"),
          options.integer<std::uint64_t>("stall", stall, {1, longest_count},
                                         "steps without a gain that end a tabu search"),
          read_sample(options, abilities)};
}

EngineEntry tabu_engine() {
  return {"tabu", "tabu search, on move attributes or visited states", &Abilities::has_neighbours,
          configure_engine<Tabu>};
}

}  // namespace strider
