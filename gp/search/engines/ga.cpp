#include "gp/search/engines/engines.hpp"
#include "gp/search/local_search.hpp"
#include "gp/search/population.hpp"
#include "gp/search/selection.hpp"

namespace strider {
namespace {

enum class Scheme : std::uint8_t {
  generational,  ///< children replace all but the elite
  steady_state,  ///< each child at once replaces the worst member, if it is no worse
  plus,          ///< (mu + lambda): the best of parents and children survive
  one_plus_one,  ///< the same, with one of each
};

/// The genetic algorithm; on trees, genetic programming; with a local engine, a memetic algorithm.
class Ga final : public Engine {
 public:
  struct Settings {
    Scheme scheme;
    std::size_t population = 1;
    std::size_t offspring = 1;
    std::size_t elites = 0;
    double crossover = 0;
    double mutation = 1;
    SelectionSettings selection{.tournament = 1};
    ExamSettings exams;
    LocalSearch local;

    static Settings read(Options& options, const Abilities& abilities) {
      Settings settings{options.choice("scheme", Scheme::generational,
                                       {"generational", "steady_state", "plus", "one_plus_one"},
                                       "who survives; plus is (mu + lambda)")};
      if (settings.scheme != Scheme::one_plus_one) settings.read_breeding(options, abilities);
      settings.exams = ExamSettings::read(options, abilities);
      settings.local = LocalSearch::read(options, abilities, local_engines());
      return settings;
    }

    void read_breeding(Options& options, const Abilities& abilities) {
      constexpr std::int64_t most = 10'000'000;
      population = options.integer<std::size_t>(
          "population", 100, {scheme == Scheme::plus ? 1 : 2, most}, "solutions in a generation");
      offspring = options.integer<std::size_t>("offspring", population, {1, most},
                                               "children in a generation of plus or steady_state");
      elites = options.integer<std::size_t>("elites", population > 1 ? 1 : 0,
                                            {0, static_cast<std::int64_t>(population) - 1},
                                            "best members that pass on unchanged");
      if (abilities.crosses)
        crossover = options.real("crossover", 0.9, {0, 1}, "chance that a child has two parents");
      mutation = options.real("mutation", 0.9, {0, 1}, "chance that a child is mutated");
      if (scheme == Scheme::plus) options.suggest("tournament", "1");  // survival selects
      selection = SelectionSettings::read(options);
    }
  };

  Ga(const SearchContext& context, Settings settings)
      : context_(context), settings_(std::move(settings)) {}

  void advance(const Round& round) override {
    round_ = round;
    const Stream stream = context_.stream / round.number;
    if (population_.empty() || is_founding(round.number)) {
      found(stream);
    } else if (settings_.scheme == Scheme::generational) {
      replace_generation(stream);
    } else if (settings_.scheme == Scheme::steady_state) {
      replace_one_by_one(stream);
    } else {
      keep_best_of_both(stream);
    }
    const Candidate& leader = *std::ranges::min_element(population_, {}, &Candidate::cost);
    // Costs on different cases cannot be compared; there the run's referee keeps the champion.
    if (leader.cost < best_.cost || best_.solution.empty() || settings_.exams.fresh_cases)
      best_ = leader;
  }

  [[nodiscard]] bool is_sudden(std::uint64_t round) const override {
    return settings_.local.make_engine && is_founding(round - 1);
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
  /// The evaluations of local search that a solution gets in a round. A stop drops the round
  /// under way, so the founders get theirs in growing parts.
  [[nodiscard]] std::uint64_t lesson(std::uint64_t round) const {
    const std::uint64_t in_all = context_.problem.abilities().noisy ? 0 : 8192;
    std::uint64_t part = in_all / settings_.population + 1;
    for (; round > 0 && part < settings_.local.evaluations; --round) part *= 8;
    return std::min(part, settings_.local.evaluations);
  }

  [[nodiscard]] bool is_founding(std::uint64_t round) const {
    return round == 0 || lesson(round - 1) < settings_.local.evaluations;
  }

  /// Fills the first `births` slots with make(solution, slot, rng), and evaluates the whole batch.
  void bear(std::span<Candidate> batch, std::size_t births, Stream stream, const auto& make) {
    const std::uint64_t budget = lesson(round_.number);
    const auto fill = [&](std::size_t slot) {
      if (slot >= births) return;
      Rng rng(stream / slot);
      make(batch[slot].solution, slot, rng);
      if (budget == 0) return;
      settings_.local.improve(batch[slot].solution, context_.evaluator, Stream(rng()), budget,
                              round_.target_cost);
    };
    context_.evaluator.evaluate(batch, settings_.exams.exam(round_.number), fill, {}, budget);
  }

  void found(Stream stream) {
    population_.resize(std::max(settings_.population, context_.seeds.size()));
    bear(population_, population_.size(), stream,
         [&](AnySolution& member, std::size_t slot, Rng& rng) {
           if (member.empty()) member = founder(context_, slot, population_.size(), rng);
         });
  }

  /// Puts `births` children at the front of children_. On fresh cases the old members behind them
  /// must prove themselves again.
  void breed(std::size_t births, Stream stream) {
    const AnyProblem& problem = context_.problem;
    const Selector selector(population_, settings_.selection, problem.highest_cost());
    const auto batch =
        std::span(children_).first(settings_.exams.fresh_cases ? children_.size() : births);
    bear(batch, births, stream, [&](AnySolution& child, std::size_t /*slot*/, Rng& rng) {
      child = population_[selector.pick(rng)].solution;
      if (rng.chance(settings_.crossover))
        problem.cross(child, population_[selector.pick(rng)].solution, rng);
      if (rng.chance(settings_.mutation)) problem.mutate(child, rng);
    });
    context_.evaluator.tally().steps += births;
  }

  void replace_generation(Stream stream) {
    children_.resize(settings_.population);
    std::size_t births = children_.size();
    for (const std::size_t elite : best_indices(population_, settings_.elites))
      children_[--births] = population_[elite];
    breed(births, stream);
    std::swap(population_, children_);
  }

  void replace_one_by_one(Stream stream) {
    if (settings_.exams.fresh_cases)
      context_.evaluator.evaluate(population_, settings_.exams.exam(round_.number));
    children_.resize(1);
    for (std::size_t birth = 0; birth < settings_.offspring; ++birth) {
      if (birth % 64 == 0) context_.evaluator.check_interrupt();
      breed(1, stream / birth);
      Candidate& worst = *std::ranges::max_element(population_, {}, &Candidate::cost);
      if (children_[0].cost <= worst.cost) std::swap(children_[0], worst);
    }
  }

  /// Children stand first, and so win ties.
  void keep_best_of_both(Stream stream) {
    children_.resize(settings_.offspring + population_.size());
    std::ranges::copy(population_, children_.begin() + settings_.offspring);
    breed(settings_.offspring, stream);
    population_.resize(settings_.population);
    for (std::size_t place = 0; const std::size_t i : best_indices(children_, population_.size()))
      std::swap(population_[place++], children_[i]);
  }

  SearchContext context_;
  Settings settings_;
  Round round_;  ///< the present one
  std::vector<Candidate> population_;
  std::vector<Candidate> children_;  ///< kept only for its memory
  Candidate best_;
};

}  // namespace

EngineEntry ga_engine() {
  return {"ga", "genetic or memetic algorithm; on trees, genetic programming", &Abilities::mutates,
          configure_engine<Ga>};
}

}  // namespace strider
