#include "gp/engines/continuous/noted_rounds.hpp"
#include "gp/engines/engines.hpp"
#include "gp/engines/local/trajectory.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

/// Differential evolution, DE/rand/1, in which each member carries its own weight and crossover
/// rate (Brest's jDE). Where solutions differ in shape, it tunes the parameters of the first.
class De final : public Engine {
 public:
  struct Settings {
    std::size_t population;
    bool exponential;
    Cases cases;

    static Settings read(Options& options, const Abilities& abilities) {
      return {
          options.integer<std::size_t>("population", 30, {4, 1'000'000}, "vectors in a generation"),
          options.word("mixing", "exponential", {"exponential", "binomial"},
                       "a trial changes a run of parameters, or each by chance") == "exponential",
          read_fixed_cases(options, abilities)};
    }
  };

  De(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& round) override {
    const Stream stream = context_.stream / round.number;
    if (population_.empty() || has_collapsed()) {
      found(stream);
    } else {
      breed(stream, is_noted_round(round.number));
    }
    const Individual& leader = fittest(population_);
    if (best_.solution.empty() || leader < best_) best_ = leader;
  }

  [[nodiscard]] double best_cost() const override { return best_.feasible_cost(); }
  [[nodiscard]] AnySolution best() const override { return best_.solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return best_.origin.id; }
  [[nodiscard]] std::span<const Individual> population() const override { return population_; }

  void receive_migrants(std::span<const Individual> migrants) override {
    if (context_.problem.abilities().grows) return;  // they have another shape
    replace_worst(population_, migrants);
    for (std::size_t i = 0; i < population_.size(); ++i) read_values(i);
  }

  void serialize(Archive& archive) override {
    archive.section("de", 1);
    archive(population_, genes_, best_);
    if (archive.loading()) trials_.clear();
  }

 private:
  struct Genes {
    std::vector<double> values;
    double weight = 0.5;
    double crossover = 0.9;

    void serialize(auto& archive) { archive(values, weight, crossover); }
  };

  /// With all costs alike there is nothing left to select, so the search starts afresh.
  [[nodiscard]] bool has_collapsed() const {
    return std::ranges::all_of(
        population_, [&](const Individual& member) { return member.cost == population_[0].cost; });
  }

  void read_values(std::size_t member) {
    genes_[member].values.clear();
    for (const Parameter& parameter : context_.problem.parameters.get(population_[member].solution))
      genes_[member].values.push_back(parameter.value);
  }

  void found(Stream stream) {
    const AnyProblem& problem = context_.problem;
    const auto seeds = population_.empty() ? context_.seeds : std::span<const AnySolution>();
    Rng shape_rng(stream);
    const AnySolution shape = seeds.empty() ? problem.random(shape_rng) : seeds[0];
    population_.assign(settings_.population, {shape});
    genes_.assign(settings_.population, {});
    trials_.clear();
    context_.evaluator.evaluate(population_, settings_.cases, [&](std::size_t slot) {
      Rng rng(stream / slot);
      population_[slot].origin = {(stream / slot).key()};
      AnySolution& member = population_[slot].solution;
      if (!problem.abilities().grows) {
        member = slot < seeds.size() ? seeds[slot] : problem.random(rng);
      } else if (slot > 0) {
        std::vector<double> values;
        for (const Parameter& p : problem.parameters.get(shape))
          values.push_back(std::clamp(p.value + 0.3 * p.scale * rng.normal(), p.low, p.high));
        problem.parameters.set(member, values);
      }
      read_values(slot);
    });
    context_.note_births(population_);
  }

  void breed(Stream stream, bool is_noted) {
    if (trials_.empty()) {
      trials_ = population_;
      trial_genes_ = genes_;
      bounds_ = context_.problem.parameters.get(population_[0].solution);
    }
    context_.evaluator.evaluate(trials_, settings_.cases, [&](std::size_t slot) {
      Rng rng(stream / slot);
      const Individual& parent = population_[slot];
      trials_[slot].origin =
          is_noted ? parent.heir((stream / slot).key(), Origin::tuning) : parent.origin;
      trial_genes_[slot] = genes_[slot];
      vary(trial_genes_[slot], slot, rng);
      // A solution may hold more than its parameters say, and a resumed run has no earlier trials.
      if (context_.problem.parameters.probe) trials_[slot].solution = population_[slot].solution;
      context_.problem.parameters.set(trials_[slot].solution, trial_genes_[slot].values);
    });
    for (std::size_t i = 0; i < trials_.size(); ++i) {
      if (population_[i] < trials_[i]) continue;
      std::swap(trials_[i], population_[i]);
      std::swap(trial_genes_[i], genes_[i]);
      if (is_noted) context_.note_birth(population_[i]);
    }
    context_.evaluator.tally().steps += trials_.size();
  }

  /// Three other members, no two alike.
  std::array<std::size_t, 3> donors(std::size_t member, Rng& rng) const {
    std::array<std::size_t, 3> picked{member, member, member};
    for (std::size_t& donor : picked) {
      std::size_t drawn = member;
      while (std::ranges::contains(picked, drawn)) drawn = rng.below(genes_.size());
      donor = drawn;
    }
    return picked;
  }

  void vary(Genes& trial, std::size_t member, Rng& rng) const {
    constexpr double renewal = 0.1;
    if (rng.chance(renewal)) trial.weight = rng.uniform(0.1, 1);
    if (rng.chance(renewal)) trial.crossover = rng.uniform();
    const auto [base, plus, minus] = donors(member, rng);
    const std::size_t n = trial.values.size();
    for (std::size_t done = 0, i = rng.below(n); done < n; ++done, i = i + 1 == n ? 0 : i + 1) {
      if (done > 0 && !rng.chance(trial.crossover)) {
        if (settings_.exponential) return;
        continue;
      }
      const double wanted = genes_[base].values[i] +
                            trial.weight * (genes_[plus].values[i] - genes_[minus].values[i]);
      // Halfway to a bound, since values that pile up on it would lose their differences.
      const double allowed = std::clamp(wanted, bounds_[i].low, bounds_[i].high);
      trial.values[i] = allowed == wanted ? wanted : (allowed + trial.values[i]) / 2;
    }
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Individual> population_;
  std::vector<Genes> genes_;
  Individual best_;
  // Rebuilt whenever trials_ is empty.
  std::vector<Individual> trials_;
  std::vector<Genes> trial_genes_;
  std::vector<Parameter> bounds_;
};

}  // namespace

EngineEntry de_engine() {
  return {"de", "self-adaptive differential evolution, for real vectors", &Abilities::tunable,
          configure_engine<De>, false};
}

}  // namespace strider
