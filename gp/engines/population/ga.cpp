#include "gp/engines/engines.hpp"
#include "gp/engines/local_search.hpp"
#include "gp/operators/breeding.hpp"
#include "gp/operators/selection.hpp"
#include "gp/operators/survival.hpp"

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
    Breeding breeding;
    SelectionSettings selection{.tournament = 1};
    CaseSettings training;
    LocalSearch local;

    static Settings read(Options& options, const Abilities& abilities,
                         std::span<const EngineEntry> engines) {
      Settings settings{options.choice("scheme", Scheme::generational,
                                       {"generational", "steady_state", "plus", "one_plus_one"},
                                       "who survives; plus is (mu + lambda)")};
      if (settings.scheme != Scheme::one_plus_one) settings.read_breeding(options, abilities);
      settings.breeding.tuning = TuningSettings::read(options, abilities);
      const bool by_case = settings.selection.rule == SelectionRule::lexicase;
      if (by_case) options.suggest("survivors", "1");  // a race would drop the specialists
      settings.training = CaseSettings::read(options, abilities);
      settings.training.cases.wants_errors = by_case;
      settings.local = LocalSearch::read(options, abilities, engines);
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
        breeding.crossover =
            options.real("crossover", 0.9, {0, 1}, "chance that a child has two parents");
      breeding.mutation = options.real("mutation", 0.9, {0, 1}, "chance that a child is mutated");
      if (scheme == Scheme::plus) options.suggest("tournament", "1");  // survival selects
      selection = SelectionSettings::read(options, abilities);
    }
  };

  Ga(const SearchContext& context, Settings settings)
      : context_(context), settings_(std::move(settings)) {}

  void advance(const Round& round) override {
    round_ = round;
    const Stream stream = context_.stream / round.number;
    if (population_.empty() || is_founding(round.number)) {
      make_founders(stream);
    } else if (settings_.scheme == Scheme::generational) {
      replace_generation(stream);
    } else if (settings_.scheme == Scheme::steady_state) {
      replace_one_by_one(stream);
    } else {
      keep_best_of_both(stream);
    }
    const Individual& leader = fittest(population_);
    // Costs on different cases cannot be compared; there validation keeps the champion.
    if (leader < best_ || best_.solution.empty() || settings_.training.fresh) best_ = leader;
  }

  [[nodiscard]] bool is_sudden(std::uint64_t round) const override {
    const bool outgrows_founders =
        settings_.local.make_engine || settings_.offspring > settings_.population;
    return (outgrows_founders && is_founding(round - 1)) ||
           settings_.breeding.tuning.is_sudden(context_.problem);
  }

  [[nodiscard]] double best_cost() const override { return best_.feasible_cost(); }
  [[nodiscard]] AnySolution best() const override { return best_.solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return best_.origin.id; }
  [[nodiscard]] std::span<const Individual> population() const override { return population_; }
  void receive_migrants(std::span<const Individual> migrants) override {
    replace_worst(population_, migrants);
  }

  void serialize(Archive& archive) override {
    archive.section("ga", 1);
    archive(population_, best_);
  }

 private:
  /// The evaluations of local search that a solution gets in a round. A stop drops the round
  /// under way, so the founders get theirs in growing parts.
  [[nodiscard]] std::uint64_t local_budget(std::uint64_t round) const {
    const std::uint64_t in_all = context_.problem.objective.noisy ? 0 : 8192;
    std::uint64_t part = in_all / settings_.population + 1;
    for (; round > 0 && part < settings_.local.evaluations; --round) part *= 8;
    return std::min(part, settings_.local.evaluations);
  }

  [[nodiscard]] bool is_founding(std::uint64_t round) const {
    return round == 0 || local_budget(round - 1) < settings_.local.evaluations;
  }

  /// Fills the first `births` slots with make(individual, slot), which returns the slot's
  /// generator. Then it evaluates the whole batch.
  void bear(std::span<Individual> batch, std::size_t births, const auto& make) {
    const std::uint64_t budget = local_budget(round_.number);
    const auto fill = [&](std::size_t slot) {
      if (slot >= births) return;
      Rng rng = make(batch[slot], slot);
      if (budget == 0) return;
      settings_.local.improve(batch[slot].solution, context_.evaluator, Stream(rng()), budget,
                              round_.target_cost);
      batch[slot].origin.made_by |= Origin::tuning;
    };
    context_.evaluator.evaluate(batch, settings_.training.in_round(round_.number), std::cref(fill),
                                budget + settings_.breeding.tuning.nested(context_.problem));
    context_.note_births(batch.first(births));
  }

  void make_founders(Stream stream) {
    const std::size_t size = std::max(settings_.population, context_.seeds.size());
    population_.resize(size);
    bear(population_, size, [&](Individual& member, std::size_t slot) {
      if (!member.solution.empty()) return Rng(stream / slot);
      return found(member, context_.seeds, slot, size, context_.problem, stream / slot);
    });
  }

  /// Puts `births` children at the front of children_. On fresh cases the old members behind them
  /// must prove themselves again.
  void make_children(std::size_t births, Stream stream) {
    const Selector selector(population_, settings_.selection,
                            context_.problem.objective.highest_cost());
    const Select select = std::cref(selector);
    const Cases cases = settings_.training.in_round(round_.number);
    const auto batch =
        std::span(children_).first(settings_.training.fresh ? children_.size() : births);
    bear(batch, births, [&](Individual& child, std::size_t slot) {
      return breed(child, select, settings_.breeding, context_.evaluator, cases, stream / slot);
    });
    context_.evaluator.tally().steps += births;
  }

  void replace_generation(Stream stream) {
    children_.resize(settings_.population);
    std::size_t births = children_.size();
    for (const std::size_t elite : best_indices(population_, settings_.elites))
      children_[--births] = population_[elite];
    make_children(births, stream);
    std::swap(population_, children_);
  }

  void replace_one_by_one(Stream stream) {
    if (settings_.training.fresh)
      context_.evaluator.evaluate(population_, settings_.training.in_round(round_.number));
    children_.resize(1);
    for (std::size_t birth = 0; birth < settings_.offspring; ++birth) {
      if (birth % 64 == 0) context_.evaluator.check_interrupt();
      make_children(1, stream / birth);
      Individual& worst = *std::max_element(population_.begin(), population_.end());
      if (!(worst < children_[0])) std::swap(children_[0], worst);
    }
  }

  /// Children stand first, and so win ties.
  void keep_best_of_both(Stream stream) {
    children_.resize(settings_.offspring + population_.size());
    std::ranges::copy(population_, children_.begin() + settings_.offspring);
    make_children(settings_.offspring, stream);
    population_.resize(settings_.population);
    for (std::size_t place = 0; const std::size_t i : best_indices(children_, population_.size()))
      std::swap(population_[place++], children_[i]);
  }

  SearchContext context_;
  Settings settings_;
  Round round_;  ///< the present one
  std::vector<Individual> population_;
  std::vector<Individual> children_;  ///< kept only for its memory
  Individual best_;
};

}  // namespace

EngineEntry ga_engine() {
  const auto configure = [](Options& options, const Abilities& abilities, auto engines) {
    return [settings = Ga::Settings::read(options, abilities, engines)](const auto& context) {
      return std::make_unique<Ga>(context, settings);
    };
  };
  return {"ga", "genetic or memetic algorithm; on trees, genetic programming", &Abilities::mutates,
          configure, false};
}

}  // namespace strider
