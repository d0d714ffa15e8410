#include "gp/engines/engines.hpp"
#include "gp/engines/local/temperatures.hpp"
#include "gp/engines/local/trajectory.hpp"
#include "gp/search/moves/metropolis.hpp"

namespace strider {
namespace {

/// Replica exchange: Metropolis chains on a geometric ladder of temperatures, coldest first, whose
/// neighbours trade states so that each chain keeps its own equilibrium.
class Tempering final : public TrajectoryEngine {
 public:
  struct Settings {
    std::size_t replicas;
    Temperatures ends;
    std::uint64_t sweep;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.integer<std::size_t>("replicas", abilities.noisy ? 4 : 8, {2, 1000},
                                           "chains, each at its own temperature"),
              Temperatures::read(options, {1e-150, 1e150}, {"hottest", "highest temperature"},
                                 {"coldest", "lowest temperature"}),
              options.integer<std::uint64_t>("sweep", abilities.noisy ? 8 : 200, {1, longest_count},
                                             "moves that each chain tries between exchanges"),
              TrajectorySettings::read(options, abilities)};
    }
  };

  Tempering(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory, settings.replicas), settings_(settings) {}

  [[nodiscard]] Facts facts() const override {
    std::vector<Facts> replicas;
    for (std::size_t i = 0; i < ladder_.size(); ++i) {
      replicas.push_back({{"temperature", ladder_[i]}});
      if (const auto shares = visit_shares(i); !shares.empty())
        replicas.back().push_back({"visits", shares});
    }
    return facts_with({{"exchanges", exchanges_}, {"replicas", replicas}});
  }

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("tempering", 1);
    archive(ladder_, turn_, turn_end_, exchanges_);
  }

 private:
  void begin() override {
    const MoveSizes sizes = settings_.ends.are_set() ? MoveSizes{} : measure_moves();
    const double hottest =
        settings_.ends.hot.value_or(std::max(sizes.hot() / 2, 2 * settings_.ends.cold.value_or(0)));
    const double coldest = settings_.ends.cold.value_or(std::min(sizes.cold(), hottest / 2));
    const auto rungs = static_cast<double>(settings_.replicas - 1);
    for (std::size_t i = 0; i < settings_.replicas; ++i)
      ladder_.push_back(coldest * std::pow(hottest / coldest, static_cast<double>(i) / rungs));
    turn_end_ = tally().evaluations + settings_.sweep;
  }

  void search(Meter meter) override {
    const std::size_t replica = turn_ % ladder_.size();
    state(replica).sample(ladder_[replica], rng(), meter.until(turn_end_));
    if (tally().evaluations < turn_end_) return;
    turn_end_ += settings_.sweep;
    if (++turn_ % ladder_.size() == 0) exchange();
  }

  /// Even and odd pairs take turns.
  void exchange() {
    for (std::size_t i = turn_ / ladder_.size() % 2; i + 1 < ladder_.size(); i += 2) {
      const double coldness = 1 / ladder_[i] - 1 / ladder_[i + 1];
      if (!accepts(state(i).cost(), state(i + 1).cost(), coldness, rng())) continue;
      swap_states(i, i + 1);
      ++exchanges_;
      if (i == 0) show("exchange");
    }
  }

  Settings settings_;
  std::vector<double> ladder_;
  std::uint64_t turn_ = 0;
  std::uint64_t turn_end_ = 0;  ///< in evaluations
  std::uint64_t exchanges_ = 0;
};

}  // namespace

EngineEntry tempering_engine() {
  return {"tempering", "parallel tempering, or replica exchange", &Abilities::has_neighbours,
          configure_engine<Tempering>};
}

}  // namespace strider
