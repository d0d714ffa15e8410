#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

/// Hill climbing with sideways moves and random restarts.
class Hill final : public TrajectoryEngine {
 public:
  struct Settings {
    ClimbSettings climb;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {ClimbSettings::read(options, abilities),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  Hill(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), climb_(settings.climb) {}

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("hill", 1);
    archive(memory_);
  }

 private:
  void search(Meter meter) override {
    if (state().climb(climb_, memory_, rng(), meter) && restart()) memory_ = {};
  }

  ClimbSettings climb_;
  ClimbMemory memory_;
};

}  // namespace

EngineEntry hill_engine() {
  return {"hill", "hill climbing, with sideways moves and random restarts",
          &Abilities::has_neighbours, configure_engine<Hill>};
}

}  // namespace strider
