#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

/// Makes every move that is proposed.
class RandomWalk final : public TrajectoryEngine {
 public:
  using Settings = TrajectorySettings;

  RandomWalk(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings) {}

 private:
  void search(Meter meter) override { state().metropolis(no_cost, rng(), meter); }
};

}  // namespace

EngineEntry random_engine() {
  return {"random", "a random walk, as the baseline", &Abilities::has_neighbours,
          configure_engine<RandomWalk>};
}

}  // namespace strider
