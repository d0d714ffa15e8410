#include "gp/search/engines/engines.hpp"
#include "gp/search/population.hpp"
#include "gp/search/selection.hpp"

namespace strider {
namespace {

/// The generational genetic algorithm; on trees, genetic programming.
class Ga final : public Engine {
 public:
  struct Settings {
    std::size_t population;
    std::size_t elites;
    double crossover;
    double mutation;
    SelectionSettings selection;
    ExamSettings exams;

    static Settings read(Options& options, const Abilities& abilities) {
      const auto population = options.integer<std::size_t>("population", 100, {2, 10'000'000},
                                                           "solutions in a generation");
      return {
          population,
          options.integer<std::size_t>("elites", 1, {0, static_cast<std::int64_t>(population) - 1},
                                       "best members that pass on unchanged"),
          abilities.crosses
              ? options.real("crossover", 0.9, {0, 1}, "chance that a child has two parents")
              : 0,
          options.real("mutation", 0.9, {0, 1}, "chance that a child is mutated"),
          SelectionSettings::read(options),
          ExamSettings::read(options, abilities)};
    }
  };

  Ga(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& round) override {
    if (population_.empty()) {
      found(round);
    } else {
      breed(round);
    }
    const Candidate& leader = population_[best_indices(population_, 1)[0]];
    // Costs on different cases cannot be compared; there the run's referee keeps the champion.
    if (leader.cost < best_.cost || best_.solution.empty() || settings_.exams.fresh_cases)
      best_ = leader;
  }

  [[nodiscard]] double best_cost() const override { return best_.cost; }
  [[nodiscard]] AnySolution best() const override { return best_.solution; }
  [[nodiscard]] std::span<const Candidate> population() const override { return population_; }
  void welcome(std::span<const Candidate> migrants) override {
    replace_worst(population_, migrants);
  }

  void serialize(Archive& archive) override {
    archive.section("ga", 1);
    archive(population_, best_);
  }

 private:
  void found(const Round& round) {
    population_.resize(std::max(settings_.population, context_.seeds.size()));
    context_.evaluator.evaluate(
        population_, settings_.exams.exam(round.number), [&](std::size_t slot) {
          Rng rng(context_.stream / round.number / slot);
          population_[slot].solution = founder(context_, slot, population_.size(), rng);
        });
  }

  void breed(const Round& round) {
    const AnyProblem& problem = context_.problem;
    const Selector selector(population_, settings_.selection, problem.highest_cost());
    const std::vector<std::size_t> elites = best_indices(population_, settings_.elites);
    children_.resize(settings_.population);
    for (std::size_t i = 0; i < elites.size(); ++i) children_[i] = population_[elites[i]];

    // On fresh cases the elite must prove itself again.
    const std::size_t first = settings_.exams.fresh_cases ? 0 : elites.size();
    const auto batch = std::span(children_).subspan(first);
    const Stream stream = context_.stream / round.number;
    context_.evaluator.evaluate(batch, settings_.exams.exam(round.number), [&](std::size_t slot) {
      if (first + slot < elites.size()) return;
      Rng rng(stream / slot);
      AnySolution& child = batch[slot].solution;
      child = population_[selector.pick(rng)].solution;
      if (rng.chance(settings_.crossover))
        problem.cross(child, population_[selector.pick(rng)].solution, rng);
      if (rng.chance(settings_.mutation)) problem.mutate(child, rng);
    });
    context_.evaluator.tally().steps += children_.size() - elites.size();
    std::swap(population_, children_);
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Candidate> population_;
  std::vector<Candidate> children_;  ///< kept only for its memory
  Candidate best_;
};

}  // namespace

EngineEntry ga_engine() {
  return {"ga", "genetic algorithm; on trees, genetic programming",
          [](const Abilities& abilities) { return abilities.mutates; }, configure_engine<Ga>};
}

}  // namespace strider
