#include <cmath>
#include <numeric>

#include "gp/search/engines/engines.hpp"
#include "gp/search/front.hpp"
#include "gp/search/population.hpp"

namespace strider {
namespace {

/// Evolves solutions that grow against two aims, cost and size. Members survive by their Pareto
/// layer, as in NSGA-II, and no two have the same size and cost. So small solutions are never
/// crowded out, and large ones must earn their size.
class Pareto final : public Engine {
 public:
  struct Settings {
    std::size_t population;
    double crossover;
    int tournament;
    std::uint64_t stall;
    double parsimony;
    bool gives_front;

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
          options.flag("front", false, "also give the best solution of each size")};
    }
  };

  Pareto(const SearchContext& context, const Settings& settings)
      : context_(context), settings_(settings) {}

  void advance(const Round& round) override {
    if (round.number - last_progress_ > settings_.stall) {
      population_.clear();
      record_ = no_cost;
    }
    breed(context_.stream / round.number, round.number == 0);
    survive();
    const double leader = population_[0].cost;
    if (!std::isfinite(record_) || leader < record_ - 1e-3 * std::abs(record_)) {
      record_ = leader;
      last_progress_ = round.number;
    }
    extend_front(front_, std::span(population_).first(first_layer_), context_.problem);
    target_cost_ = round.target_cost;
    const auto merit_of = [&](const Candidate& member) { return merit(member); };
    chosen_ = std::ranges::min_element(front_, {}, merit_of) - front_.begin();
  }

  [[nodiscard]] double best_cost() const override {
    return front_.empty() ? no_cost : front_[chosen_].cost;
  }
  [[nodiscard]] AnySolution best() const override { return front_[chosen_].solution; }
  [[nodiscard]] bool prefers(const Candidate& other) const override {
    return merit(other) < merit(front_[chosen_]);
  }
  [[nodiscard]] std::span<const Candidate> population() const override { return population_; }
  [[nodiscard]] std::span<const Candidate> front() const override {
    return std::span(front_).first(settings_.gives_front ? front_.size() : 0);
  }

  /// Migrants stand last until the next round has ranked them.
  void welcome(std::span<const Candidate> migrants) override {
    population_.insert(population_.end(), migrants.begin(), migrants.end());
  }

  void serialize(Archive& archive) override {
    archive.section("pareto", 1);
    archive(population_, front_, chosen_, record_, last_progress_);
  }

 private:
  /// The population is in the order of its layers, so the lowest index wins a tournament.
  [[nodiscard]] const AnySolution& parent(Rng& rng) const {
    std::size_t winner = population_.size();
    for (int entrant = 0; entrant < settings_.tournament; ++entrant)
      winner = std::min(winner, rng.below(population_.size()));
    return population_[winner].solution;
  }

  void breed(Stream stream, bool from_seeds) {
    const AnyProblem& problem = context_.problem;
    children_.resize(std::max(settings_.population, context_.seeds.size()));
    context_.evaluator.evaluate(children_, {}, [&](std::size_t slot) {
      Rng rng(stream / slot);
      AnySolution& child = children_[slot].solution;
      if (population_.empty()) {
        child = from_seeds ? founder(context_, slot, children_.size(), rng) : problem.random(rng);
        return;
      }
      child = parent(rng);
      if (rng.chance(settings_.crossover)) return problem.cross(child, parent(rng), rng);
      problem.mutate(child, rng);
    });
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
    std::erase_if(children_, [](const Candidate& child) { return child.solution.empty(); });
  }

  /// The answer is the smallest solution that reaches the target, or else the best for its size.
  [[nodiscard]] double merit(const Candidate& member) const {
    if (member.cost <= target_cost_) return -no_cost;
    if (!std::isfinite(member.cost)) return no_cost;
    const auto size = static_cast<double>(context_.problem.size(member.solution));
    return member.cost + std::abs(member.cost) * std::expm1(settings_.parsimony * size);
  }

  SearchContext context_;
  Settings settings_;
  std::vector<Candidate> population_;
  std::vector<Candidate> children_;
  std::size_t first_layer_ = 0;   ///< the members at the head of the population that none beats
  std::vector<Candidate> front_;  ///< over all starts
  std::uint64_t chosen_ = 0;
  double target_cost_ = -no_cost;
  double record_ = no_cost;  ///< of the present start
  std::uint64_t last_progress_ = 0;
};

}  // namespace

EngineEntry pareto_engine() {
  return {"pareto", "genetic programming against both cost and size; keeps the best of each size",
          [](const Abilities& has) { return has.grows && has.mutates && !has.noisy; },
          configure_engine<Pareto>};
}

}  // namespace strider
