#include <algorithm>

#include "gp/engines/engines.hpp"
#include "gp/engines/population/lineage.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

/// Genetic programming finds structure, and CMA-ES tunes it. Where a lineage ends up depends much
/// on its first stint, so the work is shared between two tracks: the leading lineage goes from
/// stint to stint, while new ones climb a knock-out ladder and challenge it from every rung.
class Hybrid final : public Engine {
 public:
  struct Settings {
    LineageSettings lineage;
    double exploration;
    int rivals;

    static Settings read(Options& options, const Abilities& /*abilities*/) {
      return {LineageSettings::read(options),
              options.real("exploration", 0.5, {0, 0.99},
                           "share of the work that goes to new lineages"),
              options.integer("rivals", 4, {2, 1000}, "lineages on a rung, of which one goes up")};
    }
  };

  Hybrid(const SearchContext& context, const Settings& settings)
      : context_(context), problem_(context.problem), settings_(settings) {}

  void advance(const Round& round) override {
    round_ = round.number;
    Rng rng(context_.stream / round_ / 0);
    const std::uint64_t& work = context_.evaluator.tally().work;
    const std::uint64_t work_before = work;
    const auto explored = static_cast<double>(exploration_work_);
    const bool seeds_wait = founded_ < context_.seeds.size() ||
                            (!challenger_.empty() && founded_ <= context_.seeds.size());
    if (leader_.empty()) leader_ = found(rng);
    // The first stint is not shared, so that a short run gets somewhere.
    if (leader_.stints() > 0 &&
        (seeds_wait || explored < settings_.exploration * static_cast<double>(work))) {
      advance_challenger(rng);
      exploration_work_ += work - work_before;
    } else {
      advance_leader(rng);
    }
  }

  [[nodiscard]] double best_cost() const override { return generation_.front().cost; }
  [[nodiscard]] AnySolution best() const override { return leader_.current(problem_); }
  [[nodiscard]] std::span<const Individual> population() const override { return generation_; }
  void receive_migrants(std::span<const Individual> migrants) override {
    migrant_ = migrants.front().solution;
  }

  /// Without any of these it only tunes.
  [[nodiscard]] Facts facts() const override {
    std::vector<std::string> used{"shrink", "widen", "adopt", "sprout"};
    std::erase_if(used, [&](const std::string& name) { return !problem_.variation(name); });
    return {{"variations", used}};
  }

  void serialize(Archive& archive) override {
    archive.section("hybrid", 1);
    archive(leader_, challenger_, ladder_, migrant_, generation_, founded_, exploration_work_);
  }

 private:
  /// The best of the lineages that have finished the same number of stints.
  struct Rung {
    Lineage holder;
    int entrants = 0;

    void serialize(auto& archive) { archive(holder, entrants); }
  };

  Lineage found(Rng& rng) {
    const std::size_t number = founded_++;
    return Lineage(number < context_.seeds.size() ? context_.seeds[number]
                                                  : tuning_start(problem_, rng));
  }

  std::vector<Individual> tune(Lineage& lineage, Rng& rng) {
    if (!lineage.is_in_stint()) {
      std::vector<const AnySolution*> mates{&leader_.settled()};
      if (!migrant_.empty()) mates.push_back(&migrant_);
      for (const Rung& rung : ladder_) {
        if (!rung.holder.empty()) mates.push_back(&rung.holder.settled());
      }
      lineage.begin_stint(problem_, *rng.pick(mates), settings_.lineage, rng);
    }
    return lineage.advance(context_.evaluator, settings_.lineage, round_,
                           context_.stream / round_ / 1);
  }

  void advance_leader(Rng& rng) {
    generation_ = tune(leader_, rng);
    if (!leader_.stint_is_over(settings_.lineage)) return;
    std::vector<Individual> field{{leader_.current(problem_)}, {leader_.settled()}};
    if (!migrant_.empty()) field.push_back({migrant_});
    leader_.end_stint(field[winner(field, leader_.stints())].solution);
  }

  void advance_challenger(Rng& rng) {
    if (challenger_.empty()) challenger_ = found(rng);
    tune(challenger_, rng);
    if (!challenger_.stint_is_over(settings_.lineage)) return;
    Lineage entrant = std::exchange(challenger_, {});
    entrant.end_stint(entrant.current(problem_));
    if (beats(entrant, leader_)) {
      // The fallen leader is still a good lineage, and takes the entrant's place.
      if (leader_.is_in_stint()) leader_.end_stint(leader_.current(problem_));
      std::swap(leader_, entrant);
    }
    constexpr int highest_rung = 8;
    const auto height = static_cast<std::size_t>(std::min(entrant.stints(), highest_rung));
    ladder_.resize(std::max(ladder_.size(), height));
    Rung& rung = ladder_[height - 1];
    if (rung.holder.empty() || beats(entrant, rung.holder)) rung.holder = std::move(entrant);
    if (++rung.entrants == settings_.rivals) challenger_ = std::exchange(rung, {}).holder;
  }

  bool beats(const Lineage& entrant, const Lineage& holder) {
    std::vector<Individual> field{{holder.current(problem_)}, {entrant.settled()}};
    return winner(field, std::max(entrant.stints(), holder.stints()) - 1) == 1;
  }

  /// Which of a few solutions is best, on many training cases, in the test for this many stints.
  std::size_t winner(std::vector<Individual>& field, int stints) {
    constexpr int cases_per_sample = 24;
    constexpr std::uint64_t unused_cases = std::uint64_t{1} << 48;
    Cases cases = settings_.lineage.cases_for(stints, round_);
    cases.first = unused_cases + cases.first * cases_per_sample;
    cases.count *= cases_per_sample;
    cases.survivors = 1;
    context_.evaluator.evaluate(field, cases);
    return best_indices(field, 1)[0];
  }

  SearchContext context_;
  const AnyProblem& problem_;
  Settings settings_;
  Lineage leader_;
  Lineage challenger_;
  std::vector<Rung> ladder_;
  AnySolution migrant_;
  std::vector<Individual> generation_;  ///< the leader's latest
  std::uint64_t founded_ = 0;
  std::uint64_t exploration_work_ = 0;
  std::uint64_t round_ = 0;  ///< the one under way
};

}  // namespace

EngineEntry hybrid_engine() {
  return {"hybrid", "genetic programming for structure and CMA-ES for constants, under noise",
          [](const Abilities& abilities) { return abilities.noisy && abilities.tunable; },
          configure_engine<Hybrid>, false};
}

}  // namespace strider
