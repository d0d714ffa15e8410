#include "gp/search/engines/engines.hpp"
#include "gp/search/trajectory.hpp"

namespace strider {
namespace {

/// Hill climbing with sideways moves and random restarts.
class Hill final : public TrajectoryEngine {
 public:
  struct Settings {
    ClimbSettings climb;
    std::optional<std::uint64_t> restarts;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      constexpr std::int64_t many = 1'000'000'000'000;
      return {
          {options.choice("climb", ClimbRule::first, {"steepest", "first", "stochastic"},
                          "which better neighbour to take"),
           options.integer<std::uint64_t>("sideways", 100, {0, many}, "most equal moves in a row"),
           options.integer<std::uint64_t>("patience", 1000, {1, many},
                                          "refusals in a row that end a first-choice climb"),
           options.integer<std::uint64_t>("sample", 32, {1, 1'000'000},
                                          "neighbours drawn where they cannot be listed")},
          options.optional_integer("restarts", {0, many}, "most restarts; unlimited if not set"),
          TrajectorySettings::read(options, abilities)};
    }
  };

  Hill(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

  [[nodiscard]] bool finished() const override { return finished_; }
  [[nodiscard]] Facts facts() const override { return {{"restarts", restarts_}}; }

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("hill", 1);
    archive(memory_, restarts_, finished_);
  }

 private:
  void search(Meter meter) override {
    while (state().climb(settings_.climb, memory_, rng(), meter)) {
      finished_ = restarts_ == settings_.restarts;
      if (finished_) return;
      ++restarts_;
      memory_ = {};
      restart();
    }
  }

  Settings settings_;
  ClimbMemory memory_;
  std::uint64_t restarts_ = 0;
  bool finished_ = false;
};

}  // namespace

EngineEntry hill_engine() {
  return {"hill", "hill climbing, with sideways moves and random restarts",
          &Abilities::has_neighbours, configure_engine<Hill>};
}

}  // namespace strider
