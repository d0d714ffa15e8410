#include <algorithm>

#include "gp/engines/continuous/noted_rounds.hpp"
#include "gp/engines/engines.hpp"
#include "gp/operators/tuner.hpp"

namespace strider {
namespace {

/// CMA-ES, restarted with twice the population whenever it has converged (IPOP-CMA-ES).
class CmaEs final : public Engine {
 public:
  struct Settings {
    std::optional<std::int64_t> population;
    double step;
    CaseSettings training;

    static Settings read(Options& options, const Abilities& abilities) {
      return {
          options.optional_integer("population", {4, 100'000},
                                   "samples in a generation; 4 + 3 ln n if not set",
                                   abilities.noisy ? std::optional(48) : std::nullopt),
          options.real("step", 0.2, {1e-9, 100}, "first standard deviation, in parameters' scales"),
          CaseSettings::read(options, abilities)};
    }
  };

  CmaEs(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings), noisy_(context.problem.objective.noisy) {}

  void advance(const Round& round) override {
    const Stream stream = context_.stream / round.number;
    const bool restarts = tuner_.is_idle() || is_lost() || has_converged();
    if (restarts) restart(stream / 0);
    // Samples have no parents, so the line of descent goes through the best of each generation.
    const bool is_noted = restarts || is_noted_round(round.number);
    const Origin heir = restarts   ? Origin{stream.key()}
                        : is_noted ? generation_.front().heir(stream.key(), Origin::tuning)
                                   : generation_.front().origin;
    generation_ = tuner_.advance(context_.evaluator, population_,
                                 settings_.training.in_round(round.number), stream / 1);
    Individual& leader = generation_.front();
    leader.origin = heir;
    if (is_noted) context_.note_birth(leader);
    if (noisy_ || best_.solution.empty() || leader < best_) best_ = leader;
    if (leader.cost < record_ - 1e-12 * std::abs(leader.cost)) {
      record_ = leader.cost;
      record_generation_ = tuner_.generations();
    }
  }

  [[nodiscard]] double best_cost() const override { return best_.feasible_cost(); }
  [[nodiscard]] AnySolution best() const override {
    return noisy_ ? tuner_.centre(context_.problem) : best_.solution;
  }
  [[nodiscard]] std::uint64_t best_id() const override { return best_.origin.id; }
  [[nodiscard]] std::span<const Individual> population() const override { return generation_; }

  /// A distribution cannot take in strangers, so the best of them is where the next restart begins.
  void receive_migrants(std::span<const Individual> migrants) override {
    if (migrants.front() < best_) next_start_ = migrants.front().solution;
  }

  void serialize(Archive& archive) override {
    archive.section("cmaes", 1);
    archive(tuner_, generation_, best_, next_start_, starts_, population_, record_,
            record_generation_);
  }

 private:
  /// Samples that all lack a cost show no way to one, and their ties would shrink the distribution.
  [[nodiscard]] bool is_lost() const {
    return !generation_.empty() && generation_.front().cost == no_cost && record_ == no_cost;
  }

  bool has_converged() {
    // Under noise a record is luck, and says little about progress.
    const std::uint64_t patience =
        (noisy_ ? 10 : 1) * (100 + 30 * tuner_.dimensions() / population_);
    return tuner_.distribution().is_degenerate() ||
           tuner_.generations() > record_generation_ + patience;
  }

  void restart(Stream stream) {
    constexpr std::uint64_t most_doublings = 6;
    Rng rng(stream);
    AnySolution start = std::exchange(next_start_, {});
    // Only a start that led somewhere counts towards the doubling of the population.
    if (is_lost() && starts_ > context_.seeds.size()) --starts_;
    if (starts_ < context_.seeds.size()) start = context_.seeds[starts_];
    if (start.empty()) start = tuning_start(context_.problem, rng);
    tuner_ = Tuner(context_.problem, widened(std::move(start), context_.problem), settings_.step);
    population_ = settings_.population.value_or(Cma::default_population(tuner_.dimensions()))
                  << std::min(starts_++, most_doublings);
    record_ = no_cost;
    record_generation_ = 0;
  }

  SearchContext context_;
  Settings settings_;
  bool noisy_;
  Tuner tuner_;
  std::vector<Individual> generation_;
  Individual best_;
  AnySolution next_start_;
  std::uint64_t starts_ = 0;
  std::uint64_t population_ = 0;
  double record_ = no_cost;  ///< the lowest cost since the last restart
  std::uint64_t record_generation_ = 0;
};

}  // namespace

EngineEntry cmaes_engine() {
  return {"cmaes", "CMA-ES with restarts: tunes real parameters, such as a program's constants",
          [](const Abilities& abilities) { return abilities.tunable; }, configure_engine<CmaEs>,
          false};
}

}  // namespace strider
