#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

/// The Metropolis chain, which visits states in proportion to exp(-cost / temperature).
class Metropolis final : public TrajectoryEngine {
 public:
  struct Settings {
    std::optional<double> temperature;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.optional_real("temperature", {0, 1e300},
                                    "in units of the value; measured from the moves if not set"),
              TrajectorySettings::read(options, abilities)};
    }
  };

  Metropolis(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), temperature_(settings.temperature) {}

  [[nodiscard]] Facts facts() const override {
    return facts_with({{"temperature", *temperature_}});
  }

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("metropolis", 1);
    archive(temperature_);
  }

 private:
  void begin() override {
    if (!temperature_) temperature_ = measure_moves().mild();
  }

  void search(Meter meter) override { state().sample(*temperature_, rng(), meter); }

  std::optional<double> temperature_;
};

}  // namespace

EngineEntry metropolis_engine() {
  return {"metropolis", "the Metropolis chain at a fixed temperature", &Abilities::has_neighbours,
          configure_engine<Metropolis>};
}

}  // namespace strider
