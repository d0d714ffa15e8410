#include <cmath>

#include "gp/engines/engines.hpp"
#include "gp/operators/breeding.hpp"
#include "gp/operators/nondominated.hpp"
#include "gp/operators/selection.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

/// Evolves solutions that grow against cost, size and any further objectives. Members survive by
/// their Pareto layer, as in NSGA-II, and no two have the same size and cost. So small solutions
/// are never crowded out, and large ones must earn their size.
class Pareto final : public Engine {
 public:
  struct Settings {
    std::size_t population;
    double crossover;
    int tournament;
    std::uint64_t stall;
    double parsimony;
    double rough_parsimony;
    bool gives_front;
    TuningSettings tuning;

    static Settings read(Options& options, const Abilities& abilities) {
      return {
          options.integer<std::size_t>("population", 500, {2, 10'000'000},
                                       "solutions in a generation"),
          abilities.crosses ? options.real("crossover", 0.5, {0, 1},
                                           "chance that a child is a cross, and not a mutant")
                            : 0,
          options.integer("tournament", 3, {1, 1000}, "entrants in a tournament"),
          options.integer<std::uint64_t>("stall", 100, {1, longest_count},
                                         "generations without progress before a fresh start"),
          options.real("parsimony", 0, {0, 1},
                       "share of the cost that each node must save, in the choice of the answer"),
          options.real("rough_parsimony", 0, {0, 1},
                       "the least parsimony until a cost is under a hundredth of the highest"),
          options.flag("front", false, "also give the best solution of each size"),
          TuningSettings::read(options, abilities)};
    }
  };

  Pareto(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& round) override {
    if (round.number - last_progress_ > settings_.stall) {
      population_.clear();
      record_ = no_cost;
    }
    make_children(context_.stream / round.number, round.number == 0);
    survive();
    const double leader = fittest(population_).cost;
    if (!std::isfinite(record_) || leader < record_ - 1e-3 * std::abs(record_)) {
      record_ = leader;
      last_progress_ = round.number;
    }
    extend_front(front_, std::span(population_).first(first_layer_), context_.problem);
    target_cost_ = round.target_cost;
    set_parsimony();
    const auto merit_of = [&](const Individual& member) { return merit(member); };
    chosen_ = std::ranges::min_element(front_, {}, merit_of) - front_.begin();
  }

  [[nodiscard]] double best_cost() const override {
    return front_.empty() ? no_cost : front_[chosen_].feasible_cost();
  }
  [[nodiscard]] AnySolution best() const override { return front_[chosen_].solution; }
  [[nodiscard]] std::uint64_t best_id() const override { return front_[chosen_].origin.id; }
  [[nodiscard]] std::vector<std::uint64_t> living() const override {
    std::vector<std::uint64_t> ids = Engine::living();
    for (const Individual& member : front_) ids.push_back(member.origin.id);
    return ids;
  }
  [[nodiscard]] bool is_sudden(std::uint64_t /*round*/) const override {
    return settings_.tuning.is_sudden(context_.problem);
  }
  [[nodiscard]] bool prefers(const Individual& other) const override {
    return merit(other) < merit(front_[chosen_]);
  }
  [[nodiscard]] std::span<const Individual> population() const override { return population_; }
  [[nodiscard]] std::span<const Individual> front() const override {
    return std::span(front_).first(settings_.gives_front ? front_.size() : 0);
  }

  /// Migrants stand last until the next round has ranked them.
  void receive_migrants(std::span<const Individual> migrants) override {
    population_.insert(population_.end(), migrants.begin(), migrants.end());
  }

  void serialize(Archive& archive) override {
    archive.section("pareto", 1);
    archive(population_, front_, chosen_, record_, last_progress_);
    if (archive.loading()) set_parsimony();
  }

 private:
  void make_children(Stream stream, bool from_seeds) {
    const auto seeds = context_.seeds.first(from_seeds ? context_.seeds.size() : 0);
    const Breeding breeding{Breeding::Mix::one_or_other, settings_.crossover, 1, settings_.tuning};
    // The population is in the order of its layers.
    const Selector selector(population_, {.tournament = settings_.tournament, .sorted = true});
    const Select select = std::cref(selector);
    children_.resize(std::max(settings_.population, context_.seeds.size()));
    const auto make = [&](std::size_t slot) {
      if (population_.empty()) {
        found(children_[slot], seeds, slot, children_.size(), context_.problem, stream / slot);
      } else {
        breed(children_[slot], select, breeding, context_.evaluator, {}, stream / slot);
      }
    };
    context_.evaluator.evaluate(children_, {}, make, settings_.tuning.nested(context_.problem));
    context_.note_births(children_);
    context_.evaluator.tally().steps += children_.size();
  }

  /// A child takes the place of a member of the same size and cost, so that the search can drift.
  void survive() {
    std::ranges::move(population_, std::back_inserter(children_));
    const std::vector<std::vector<std::size_t>> layers = pareto_layers(children_, context_.problem);
    first_layer_ = std::min(layers[0].size(), settings_.population);
    population_.clear();
    for (const std::vector<std::size_t>& layer : layers) {
      for (std::size_t i = layer.size(); i-- > 0 && population_.size() < settings_.population;)
        population_.push_back(std::move(children_[layer[i]]));
    }
    // The rest are kept for their memory.
    std::erase_if(children_, [](const Individual& child) { return child.solution.empty(); });
  }

  void set_parsimony() {
    const double close = context_.problem.objective.highest_cost() / 100;
    const bool is_rough =
        std::ranges::none_of(front_, [&](const Individual& member) { return member.cost < close; });
    parsimony_ = std::max(settings_.parsimony, is_rough ? settings_.rough_parsimony : 0);
  }

  /// The answer is the smallest solution that reaches the target, or else the best for its size.
  [[nodiscard]] double merit(const Individual& member) const {
    if (member.feasible_cost() <= target_cost_) return -no_cost;
    if (!std::isfinite(member.feasible_cost())) return no_cost;
    const auto size = static_cast<double>(context_.problem.size(member.solution));
    return member.cost + std::abs(member.cost) * std::expm1(parsimony_ * size);
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Individual> population_;
  std::vector<Individual> children_;
  std::size_t first_layer_ = 0;    ///< the members at the head of the population that none beats
  std::vector<Individual> front_;  ///< over all starts
  std::uint64_t chosen_ = 0;
  double parsimony_ = 0;
  double target_cost_ = -no_cost;
  double record_ = no_cost;  ///< of the present start
  std::uint64_t last_progress_ = 0;
};

}  // namespace

EngineEntry pareto_engine() {
  return {"pareto", "genetic programming against both cost and size; keeps the best of each size",
          [](const Abilities& has) { return has.grows && has.mutates && !has.noisy; },
          configure_engine<Pareto>, false};
}

}  // namespace strider
