#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"

namespace strider {
namespace {

enum class BeamRule : std::uint8_t { successors, plus, stochastic };

/// Local beam search: k states give way to k of their successors, no two alike.
class Beam final : public TrajectoryEngine {
 public:
  struct Settings {
    std::size_t width;
    BeamRule rule;
    std::optional<double> temperature;
    std::uint64_t stall;
    std::uint64_t sample;
    TrajectorySettings trajectory;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.integer<std::size_t>("width", abilities.noisy ? 4 : 10, {1, 100'000},
                                           "states in the beam"),
              options.choice("keep", BeamRule::successors, {"successors", "plus", "stochastic"},
                             "the best successors, the best of them and their parents, or a draw"),
              options.optional_real("temperature", {0, 1e300},
                                    "of the draw; measured from the moves if not set"),
              options.integer<std::uint64_t>("stall", 100, {1, longest_count},
                                             "steps without a gain that bring a restart"),
              read_sample(options, abilities),
              TrajectorySettings::read_with_restarts(options, abilities)};
    }
  };

  Beam(const SearchContext& context, const Settings& settings)
      : TrajectoryEngine(context, settings.trajectory), settings_(settings) {}

  void serialize(Archive& archive) override {
    TrajectoryEngine::serialize(archive);
    archive.section("beam", 1);
    archive(beam_, next_, expanded_, temperature_, lowest_, stalled_);
  }

 private:
  void begin() override {
    if (settings_.rule == BeamRule::stochastic)
      temperature_ = settings_.temperature ? *settings_.temperature : measure_moves().mild();
    fill();
  }

  /// Starts from the present solution and fresh ones.
  void fill() {
    beam_ = {{state().solution()}};
    while (beam_.size() < settings_.width) beam_.push_back({fresh_solution()});
    lowest_ = no_cost;
    stalled_ = 0;
  }

  /// Expands one member.
  void search(Meter /*meter*/) override {
    Successor& parent = beam_[expanded_++];
    jump(parent.solution);
    if (settings_.rule == BeamRule::plus) {
      // It loses ties, so that the beam can cross a plateau.
      admit({parent.solution, state().cost(), state().fingerprint(), {state().cost(), Rng::max()}});
    }
    SuccessorQuery query{settings_.width, temperature_, settings_.sample};
    if (next_.size() == settings_.width) query.bound = next_.back().rank;
    for (Successor& child : state().successors(query, rng(), tally())) admit(std::move(child));
    if (expanded_ == beam_.size()) move_on();
  }

  void admit(Successor child) {
    if (child.cost < best_cost() && !context().problem.objective.noisy)
      context().evaluator.offer({child.solution, child.cost});
    if (std::ranges::contains(next_, child.fingerprint, &Successor::fingerprint)) return;
    const auto place = std::ranges::upper_bound(next_, child.rank, {}, &Successor::rank);
    next_.insert(place, std::move(child));
    if (next_.size() > settings_.width) next_.pop_back();
  }

  void move_on() {
    expanded_ = 0;
    if (!next_.empty()) beam_ = std::exchange(next_, {});
    ++tally().steps;
    jump(std::ranges::min_element(beam_, {}, &Successor::cost)->solution);
    if (tracing()) {
      show("step " + std::to_string(tally().steps));
      for (const Successor& member : beam_)
        context().trace->show("  beam", member.solution, member.cost);
    }
    stalled_ = state().cost() < lowest_ ? 0 : stalled_ + 1;
    lowest_ = std::min(lowest_, state().cost());
    if ((stalled_ >= settings_.stall || lowest_ == no_cost) && restart()) fill();
  }

  Settings settings_;
  std::vector<Successor> beam_;
  std::vector<Successor> next_;  ///< in order of rank
  std::size_t expanded_ = 0;
  double temperature_ = 0;
  double lowest_ = no_cost;  ///< since the last restart
  std::uint64_t stalled_ = 0;
};

}  // namespace

EngineEntry beam_engine() {
  return {"beam", "local beam search, plain or stochastic", &Abilities::has_neighbours,
          configure_engine<Beam>};
}

}  // namespace strider
