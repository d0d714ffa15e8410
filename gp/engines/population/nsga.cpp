#include "gp/engines/engines.hpp"
#include "gp/operators/breeding.hpp"
#include "gp/operators/crowding.hpp"
#include "gp/operators/nondominated.hpp"
#include "gp/operators/selection.hpp"

namespace strider {
namespace {

/// Deb's NSGA-II: parents and children survive by their Pareto layer, and `Thin` chooses among the
/// last layer that has room.
template <auto Thin>
class Nsga final : public Engine {
 public:
  struct Settings {
    std::size_t population;
    Breeding breeding;

    static Settings read(Options& options, const Abilities& abilities) {
      return {options.integer<std::size_t>("population", 100, {2, 1'000'000},
                                           "solutions in a generation"),
              {Breeding::Mix::each_by_chance,
               abilities.crosses
                   ? options.real("crossover", 0.9, {0, 1}, "chance that a child has two parents")
                   : 0,
               options.real("mutation", 0.9, {0, 1}, "chance that a child is mutated")}};
    }
  };

  Nsga(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& round) override {
    const Stream stream = context_.stream / round.number;
    const Selector selector(population_, {.tournament = 2, .sorted = true});
    const Select select = std::cref(selector);
    const bool is_first = population_.empty();
    children_.resize(std::max(settings_.population, is_first ? context_.seeds.size() : 0));
    context_.evaluator.evaluate(children_, {}, [&](std::size_t slot) {
      if (is_first) {
        found(children_[slot], context_.seeds, slot, children_.size(), context_.problem,
              stream / slot);
      } else {
        breed(children_[slot], select, settings_.breeding, context_.evaluator, {}, stream / slot);
      }
    });
    context_.note_births(children_);
    context_.evaluator.tally().steps += children_.size();
    survive();
  }

  [[nodiscard]] double best_cost() const override {
    return population_.empty() ? no_cost : leader().feasible_cost();
  }
  [[nodiscard]] AnySolution best() const override { return leader().solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return leader().origin.id; }
  [[nodiscard]] std::span<const Individual> population() const override { return population_; }
  [[nodiscard]] std::span<const Individual> front() const override {
    return std::span(population_).first(first_layer_);
  }

  /// Migrants stand last until the next round has ranked them.
  void receive_migrants(std::span<const Individual> migrants) override {
    population_.insert(population_.end(), migrants.begin(), migrants.end());
  }

  void serialize(Archive& archive) override {
    archive.section("nsga", 1);
    archive(population_, first_layer_);
  }

 private:
  /// The member of the front with the lowest first cost.
  [[nodiscard]] const Individual& leader() const {
    return *std::ranges::min_element(front(), {}, &Individual::cost);
  }

  /// Leaves the population in the order in which tournaments prefer its members.
  void survive() {
    std::ranges::move(population_, std::back_inserter(children_));
    population_.clear();
    first_layer_ = 0;
    for (const std::vector<std::size_t>& layer : pareto_layers(children_, context_.problem)) {
      for (const std::size_t i : Thin(children_, layer, settings_.population - population_.size()))
        population_.push_back(std::move(children_[i]));
      if (first_layer_ == 0) first_layer_ = population_.size();
      if (population_.size() == settings_.population) break;
    }
    // The rest are kept for their memory.
    std::erase_if(children_, [](const Individual& child) { return child.solution.empty(); });
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Individual> population_;
  std::vector<Individual> children_;
  std::uint64_t first_layer_ = 0;
};

bool has_trade_offs(const Abilities& has) { return has.objectives > 1 && has.mutates; }

}  // namespace

EngineEntry nsga2_engine() {
  return {"nsga2",        "NSGA-II: the front of trade-offs between two objectives, or a few",
          has_trade_offs, configure_engine<Nsga<thin_by_crowding>>,
          false,          true};
}

EngineEntry sde_engine() {
  return {
      "sde",          "NSGA-II with shift-based density estimation, for three or more objectives",
      has_trade_offs, configure_engine<Nsga<thin_by_shifted_distance>>,
      false,          true};
}

}  // namespace strider
