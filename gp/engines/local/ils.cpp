#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"
#include "gp/search/moves/metropolis.hpp"

namespace strider {
namespace {

enum class Acceptance : std::uint8_t { better, metropolis, always };

/// Iterated local search: kick a local optimum, climb to another, and keep one of the two.
class Ils final : public TrajectoryEngine {
 public:
  struct Settings {
    int kick;
    Acceptance acceptance;
    std::optional<double> temperature;
    ClimbSettings climb;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      const auto temperature =
          options.optional_real("temperature", {0, 1e300},
                                "of Metropolis acceptance; measured from the moves if not set");
      return {options.integer("kick", 3, {1, 100'000}, "random moves in a kick"),
              options.choice("accept", temperature ? Acceptance::metropolis : Acceptance::better,
                             {"better", "metropolis", "always"},
                             "when a new local optimum replaces the old; better includes equal"),
              temperature, ClimbSettings::read(options, abilities),
              TrajectorySettings::read(options, abilities)};
    }
  };

  Ils(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

  [[nodiscard]] Facts facts() const override {
    Facts facts = TrajectoryEngine::facts();
    facts.push_back({"kicks", kicks_});
    return facts;
  }

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("ils", 1);
    archive(memory_, temperature_, home_cost_, kicks_);
  }

 private:
  void begin() override {
    if (settings_.acceptance == Acceptance::metropolis)
      temperature_ = settings_.temperature ? *settings_.temperature : measure_moves().mild();
  }

  bool keeps(double cost) {
    if (settings_.acceptance == Acceptance::metropolis)
      return accepts(home_cost_, cost, 1 / temperature_, rng());
    return cost <= home_cost_ || settings_.acceptance == Acceptance::always;
  }

  void search(Meter meter) override {
    if (!state().climb(settings_.climb, memory_, rng(), meter)) return;
    if (keeps(state().cost())) {
      home_cost_ = state().cost();
      state().mark();
      show("accepted");
    } else {
      state().rewind();
      show("back to");
    }
    for (int i = 0; i < settings_.kick; ++i, ++tally().evaluations) state().kick(rng());
    ++tally().steps;
    ++kicks_;
    memory_ = {};
    show("kick");
  }

  Settings settings_;
  ClimbMemory memory_;
  double temperature_ = 0;
  double home_cost_ = no_cost;  ///< of the local optimum at the state's mark
  std::uint64_t kicks_ = 0;
};

}  // namespace

EngineEntry ils_engine() {
  return {"ils", "iterated local search, or basin hopping", &Abilities::has_neighbours,
          configure_engine<Ils>};
}

}  // namespace strider
